#include "cli/command.h"
#include "sim/simulation.h"

static bool quiet;

static const cli_option options[] = {
    {"quiet", NULL, "Say nothing of sound inputs.", 'q', .flag = &quiet},
    {0},
};

static int validate(const char *path)
{
    brz_error error;
    brz_load_desc desc = cli_load_desc(path);
    brz_scene *scene = brz_scene_load(&desc, &error);
    if (!scene || !brz_simulation_check(scene, &error)) {
        brz_scene_free(scene);
        return cli_report(&error);
    }
    brz_scene_info info = brz_scene_describe(scene);
    if (!quiet)
        printf("%s: ok, %d frame%s of %dx%d at %g fps\n", path, info.frames,
               info.frames == 1 ? "" : "s", info.width, info.height, info.fps);
    brz_scene_free(scene);
    return BRZ_OK;
}

static int run(int count, char **inputs)
{
    int worst = BRZ_OK;
    for (int i = 0; i < count; i++) {
        int status = validate(inputs[i]);
        worst = BRZ_MAX(worst, status);
    }
    return worst;
}

const cli_command cli_validate_command = {
    "validate",
    "INPUT...",
    1,
    CLI_ANY_NUMBER,
    "Check scenes and the files that they use, without rendering",
    .options = options,
    .loads_scenes = true,
    .examples = (const cli_example[]){{"validate fire.json", "One scene."},
                                      {"validate --quiet scenes/*.json", "Many; only faults show."},
                                      {0}},
    .run = run,
};
