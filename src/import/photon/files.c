/* The files that an effect names, and those that its scene will. */
#include "import/photon/importer.h"

#include "base/text.h"

#include <ctype.h>

enum { MOST_RESOURCES = 4096, MOST_RESOURCE_MB = 1024 };

typedef struct fx_resource {
    const char *name;
    brz_bytes bytes;
    brz_nbt_file nbt;
} fx_resource;

static void count_bytes(fx_importer *importer, size_t size)
{
    importer->resource_bytes += size;
    if (importer->resource_bytes > (size_t)MOST_RESOURCE_MB << 20)
        fx_fail(importer, "%s: its assets are past the limit of %d MB", importer->file,
                MOST_RESOURCE_MB);
}

static fx_resource *fetch(fx_importer *importer, const char *name, bool text)
{
    for (size_t i = 0; i < importer->resources.count; i++)
        if (fx_same(importer->resources.items[i]->name, name))
            return importer->resources.items[i];
    if (importer->resources.count == MOST_RESOURCES)
        fx_fail(importer, "%s: names more than the limit of %d assets", importer->file,
                MOST_RESOURCES);
    fx_resource *resource = brz_arena_alloc(&importer->arena, 1, sizeof *resource);
    if (importer->failed)
        return resource;
    resource->name = brz_arena_printf(&importer->arena, "%s", name);
    importer->failed = !(text ? brz_roots_read_text : brz_roots_read)(
        &importer->roots, name, &resource->bytes, importer->error);
    count_bytes(importer, resource->bytes.size);
    return *BRZ_PUSH(&importer->resources) = resource;
}

void brz_fx_free_resources(fx_importer *importer)
{
    for (size_t i = 0; i < importer->resources.count; i++) {
        free(importer->resources.items[i]->bytes.data);
        brz_nbt_free(&importer->resources.items[i]->nbt);
    }
    free(importer->resources.items);
}

brz_bytes brz_fx_read(fx_importer *importer, const char *name)
{
    return fetch(importer, name, false)->bytes;
}

brz_bytes brz_fx_read_text(fx_importer *importer, const char *name)
{
    return fetch(importer, name, true)->bytes;
}

const char *brz_fx_locate(fx_node node, const char *name)
{
    const char *moved = brz_fx_read(node.importer, name).data
                            ? NULL
                            : brz_roots_find_moved(&node.importer->roots, name);
    if (moved)
        brz_fx_lose(node, "%s was not found; %s stands in", name, moved);
    return moved ? moved : name;
}

cJSON *brz_fx_read_json(fx_node node, const char *name)
{
    brz_bytes bytes = brz_fx_read_text(node.importer, name);
    brz_error cause;
    cJSON *json = bytes.data ? brz_json_parse(name, bytes.data, bytes.size, &cause) : NULL;
    if (bytes.data && !json)
        fx_fail(node.importer, "%s: %s", node.importer->file, cause.message);
    return json;
}

const brz_nbt *brz_fx_read_nbt(fx_node node, const char *name)
{
    fx_resource *resource = fetch(node.importer, name, false);
    if (resource->bytes.data && !resource->nbt.bytes && !node.importer->failed) {
        brz_error cause;
        if (!brz_nbt_parse(resource->bytes.data, resource->bytes.size, &resource->nbt, &cause))
            fx_fail(node.importer, "%s: %s: %s", node.importer->file, name, cause.message);
        count_bytes(node.importer, resource->nbt.size);
    }
    return resource->nbt.bytes ? &resource->nbt.root : NULL;
}

/* The editor stores the path that a resource had on its author's computer. */
static const char *asset_name_within(char *path)
{
    brz_turn_backslashes(path);
    const char *name = path;
    for (const char *at = path; (at = strstr(at, "assets/")); at++)
        if (at == path || at[-1] == '/')
            name = at + strlen("assets/");
    return name;
}

fx_node brz_fx_follow(fx_node reference, const char **name, bool *built_in)
{
    const char *text = brz_fx_text(reference, "", NULL);
    const char *inside = text ? strchr(text, '(') : NULL;
    char *path = inside ? fx_printf(reference, "%.*s", (int)strlen(inside + 1) - 1, inside + 1)
                        : fx_printf(reference, "%s", brz_fx_text(reference, "path", ""));
    *built_in = text ? strncmp(text, "built-in", 8) == 0 : brz_fx_number(reference, "built-in", 0);
    reference.tag = NULL;
    if (*built_in) {
        *name = strchr(path, ':') ? strchr(path, ':') + 1 : path;
        return reference;
    }
    *name = asset_name_within(path);
    if (*name == path && strchr(path, ':'))
        *name = brz_asset_name(&reference.importer->arena, path, "", "");
    *name = brz_fx_locate(reference, *name);
    reference.tag = brz_fx_read_nbt(reference, *name);
    return brz_fx_at(reference, "data");
}

const char *brz_fx_provide(fx_importer *importer, const char *name, const void *data, size_t size)
{
    const char *path = brz_arena_printf(&importer->arena, "%s/%s", importer->folder, name);
    const char *beside = brz_path_beside(&importer->arena, importer->scene, path);
    brz_sources *sources = importer->roots.sources;
    for (size_t i = 0; i < sources->provided.count; i++)
        if (fx_same(sources->provided.items[i].path, beside))
            return path;
    brz_sources_provide(sources, beside, data, size);
    return path;
}

const char *brz_fx_plain_name(fx_node node, const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == ':')
            path = at + 1;
    int length = (int)BRZ_MIN(strcspn(path, "."), 64);
    while (length && (path[length] & 0xc0) == 0x80) /* within a character */
        length--;
    char *name = fx_printf(node, "%.*s", length, path), *end = name;
    for (const char *at = name; *at; at++)
        if (isalnum((unsigned char)*at) || !isascii(*at))
            *end++ = (char)tolower((unsigned char)*at);
        else if (end > name && end[-1] != '_')
            *end++ = '_';
    end -= end > name && end[-1] == '_';
    *end = '\0';
    return name[0] && !fx_same(name, "comment") ? name : "material";
}
