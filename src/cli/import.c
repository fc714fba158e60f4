#include "api/load.h"
#include "cli/command.h"
#include "import/compose.h"
#include "import/roots.h"
#include "import/world_file.h"
#include "output/atomic.h"
#include "output/files.h"

#include <string.h>
#include <sys/stat.h>

static struct {
    const char *output;
    bool force;
} given;

static const cli_option options[] = {
    {"output", "FILE", "The scene to write. Its assets go in a folder beside it, NAME_assets.", 'o',
     .text = &given.output},
    {"force", NULL, "Overwrite files that are already there.", .flag = &given.force},
    {0},
};

typedef BRZ_ARRAY(brz_memory_file) file_list;

static bool is_on_disk(const brz_memory_file *file)
{
    brz_bytes bytes;
    if (!brz_is_file(file->path) || !brz_file_read(file->path, &bytes, &(brz_error){0}))
        return false;
    bool same = bytes.size == file->size && memcmp(bytes.data, file->data, file->size) == 0;
    free(bytes.data);
    return same;
}

/* A world names no textures: it finds them in the assets/ folder beside its file. */
static void list_assets(brz_sources *sources, const char *folder, bool world, file_list *files)
{
    const char *prefix = brz_arena_printf(&sources->arena, "%s/",
                                          brz_path_beside(&sources->arena, given.output, folder));
    for (size_t i = 0; i < sources->provided.count; i++) {
        brz_memory_file file = sources->provided.items[i];
        if (world && strncmp(file.path, BRZ_ASSET_COPY, strlen(BRZ_ASSET_COPY)) == 0)
            file.path = brz_arena_printf(&sources->arena, "%sassets/%s", prefix,
                                         file.path + strlen(BRZ_ASSET_COPY));
        if (strncmp(file.path, prefix, strlen(prefix)) == 0 && !is_on_disk(&file))
            *BRZ_PUSH(files) = file;
    }
}

/* Nothing is written unless all of it may be. The scene comes last, after what it needs. */
static bool write_files(const file_list *files, brz_error *error)
{
    struct stat status;
    for (size_t i = files->count; i-- > 0 && !given.force;)
        if (lstat(files->items[i].path, &status) == 0)
            return brz_fail(error, BRZ_BAD_INPUT, "%s is already there; --force overwrites it",
                            files->items[i].path);
    for (const brz_memory_file *file = files->items; file < files->items + files->count; file++)
        if (!(given.force ? brz_write_file : brz_write_new_file)(file->path, file->data, file->size,
                                                                 error))
            return false;
    return true;
}

/* Left to the loader, a wrong --assets would be blamed on a scene that does not exist yet. */
static bool check_asset_roots(brz_sources *sources, brz_error *error)
{
    brz_roots roots;
    bool opened = brz_roots_open(&roots, sources, NULL, error);
    brz_roots_close(&roots);
    return opened;
}

static int run(int count, char **inputs)
{
    (void)count;
    if (!given.output)
        return cli_usage_error("import needs the name of the scene to write: -o SCENE.json");
    if (!brz_path_has_extension(given.output, ".json"))
        return cli_usage_error("-o %s: import writes a scene; end its name in .json", given.output);
    if (!brz_is_effect_file(inputs[0]) && !brz_is_world_file(inputs[0]))
        return cli_usage_error("%s: import reads .fx, .fxproj, .fxpack, .vox, .schem, .litematic "
                               "and .nbt files",
                               inputs[0]);
    brz_load_desc desc = cli_load_desc(inputs[0]);
    brz_sources sources = {.desc = &desc};
    const char *name = basename(given.output);
    const char *folder = brz_arena_printf(&sources.arena, "%.*s_assets",
                                          (int)(strlen(name) - strlen(".json")), name);
    brz_error error;
    cJSON *json = NULL;
    brz_scene *scene =
        check_asset_roots(&sources, &error)
            ? brz_load_staged(&sources, inputs[0], given.output, folder, &json, &error)
            : NULL;
    bool ok = scene;
    if (ok) {
        char *text = brz_compose_text(json);
        file_list files = {0};
        list_assets(&sources, folder, brz_is_world_file(inputs[0]), &files);
        *BRZ_PUSH(&files) = (brz_memory_file){given.output, text, strlen(text)};
        ok = write_files(&files, &error);
        free(files.items);
        free(text);
    }
    cJSON_Delete(json);
    brz_scene_free(scene);
    brz_sources_free(&sources);
    return ok ? BRZ_OK : cli_report(&error);
}

const cli_command cli_import_command = {
    "import",
    "FILE",
    1,
    1,
    "Turn a Photon effect or a world file into a scene to edit",
    "Writes the staged scene that `brazier render FILE` would draw, with defaults left out and "
    "its assets beside it. Whatever had to be replaced or left out is listed.",
    .options = options,
    .loads_scenes = true,
    .examples = (const cli_example[]){{"import assets/mymod/fx/fireball.fx -o fireball.json",
                                       "An effect, with its textures."},
                                      {"import house.schem --assets client.jar -o house.json",
                                       "A build, with the game's."},
                                      {0}},
    .run = run};
