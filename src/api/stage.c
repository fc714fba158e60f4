#include "api/stage.h"

#include "import/compose.h"
#include "load/load.h"

#include <string.h>

static void copy_members(cJSON *to, const cJSON *from)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, from) {
        if (cJSON_IsObject(member) && cJSON_IsObject(brz_json_get(to, member->string)))
            copy_members(brz_json_get(to, member->string), member);
        else
            brz_put(to, member->string, cJSON_Duplicate(member, true));
    }
}

cJSON *brz_staging_apply(const cJSON *staging, const cJSON *input)
{
    cJSON *scene = brz_wrap("version", brz_number(1));
    copy_members(scene, staging);
    copy_members(scene, input);
    cJSON *carrier = cJSON_DetachItemFromObjectCaseSensitive(scene, "carrier"), *seat = carrier;
    if (carrier) {
        while (cJSON_GetArrayItem(brz_json_get(seat, "children"), 0))
            seat = brz_json_get(seat, "children")->child;
        if (cJSON_IsObject(seat))
            brz_put(seat, "children", cJSON_DetachItemFromObjectCaseSensitive(scene, "objects"));
        brz_append(brz_put_list(scene, "objects"), carrier);
    }
    return scene;
}

static bool is_under(const char *override, const char *section)
{
    size_t length = strlen(section);
    return strncmp(override, section, length) == 0 && override[length] &&
           strchr(".=", override[length]);
}

brz_scene *brz_staging_rehearse(const brz_sources *sources, const char *file, const cJSON *staging,
                                const cJSON *input, brz_error *error)
{
    const char **overrides = brz_alloc(sources->desc->override_count, sizeof *overrides);
    brz_load_desc desc = {.overrides = overrides,
                          .files = sources->provided.items,
                          .file_count = (int)sources->provided.count};
    for (int i = 0; i < sources->desc->override_count; i++) {
        const char *override = sources->desc->overrides[i];
        if (!is_under(override, "materials") && !is_under(override, "world") &&
            !is_under(override, "camera"))
            overrides[desc.override_count++] = override;
    }
    /* Textures and shaders move nothing, and are most of the cost of loading. */
    cJSON *json = brz_staging_apply(staging, input), *material;
    cJSON_ArrayForEach (material, brz_json_get(json, "materials")) {
        while (material->child)
            cJSON_DeleteItemFromArray(material, 0);
        brz_put_text(material, "texture", "builtin:square");
    }
    brz_sources rehearsal = {.desc = &desc};
    brz_scene *scene = brz_load_json(&rehearsal, file, json, error);
    brz_sources_free(&rehearsal);
    cJSON_Delete(json);
    free(overrides);
    return scene;
}
