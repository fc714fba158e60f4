#include "base/file.h"
#include "cli/command.h"
#include "output/atomic.h"
#include "output/frames.h"
#include "output/stamp.h"

static struct {
    const char *output, *frames, *format;
    bool quiet;
} given = {.output = "out"};

static const cli_option options[] = {
    {"output", "OUTPUT", "A pattern, a folder or one file.", 'o', .text = &given.output},
    {"frames", "LIST", "The frames to render.", .text = &given.frames},
    {"format", "NAME", "The format.", .text = &given.format, CLI_CHOICES("png", "raw")},
    {"quiet", NULL, "Hide progress and the summary.", 'q', .flag = &given.quiet},
    {0},
};

static int run(int count, char **inputs)
{
    (void)count;
    brz_error error;
    brz_load_desc desc = cli_load_desc(inputs[0]);
    brz_scene *scene = brz_scene_load(&desc, &error);
    if (!scene)
        return cli_report(&error);
    brz_scene_info info = brz_scene_describe(scene);
    brz_arena arena = {0};
    brz_frames frames = {0};
    brz_file_pattern pattern;
    bool raw = given.format && given.format[0] == 'r';
    const char *output = raw || brz_path_has_extension(given.output, ".png")
                             ? given.output
                             : brz_arena_printf(&arena, "%s/frame_####.png", given.output);
    brz_renderer *renderer = brz_renderer_create(scene);
    bool ok = brz_frames_parse(given.frames, info.frames, &frames, &error) &&
              brz_pattern_parse(&arena, output, &pattern, &error);
    for (size_t i = 0; ok && i < frames.count; i++) {
        const brz_image *image = brz_render(renderer, frames.items[i], BRZ_RGBA8, &error);
        const char *path = brz_pattern_path(&arena, &pattern, frames.items[i]);
        brz_stamp stamp = brz_stamp_frame(scene, frames.items[i]);
        ok = image && (raw ? brz_write_file(path, image->pixels, brz_image_size(image), &error)
                           : brz_write_png(path, image, !info.transparent, &stamp, &error));
    }
    brz_renderer_free(renderer);
    brz_scene_free(scene);
    free(frames.items);
    brz_arena_free(&arena);
    return ok ? BRZ_OK : cli_report(&error);
}

const cli_command cli_render_command = {
    "render",
    "INPUT",
    1,
    1,
    "Render a scene",
    .options = options,
    .loads_scenes = true,
    .examples = (const cli_example[]){{"render fire.json", "Every frame."}, {0}},
    .run = run};
