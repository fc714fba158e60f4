#include "base/file.h"
#include "cli/command.h"
#include "golden/paths.h"
#include "output/atomic.h"

#include <string.h>

static const struct {
    const char *name, *text;
} templates[] = {
#include "templates.inc"
};

static const char *chosen = "fire";

static const cli_option options[] = {
    {"template", "NAME",
     "A campfire (the default), a transparent sprite for games, or lamps in haze.", 't',
     .text = &chosen, CLI_CHOICES("fire", "burst", "lamp")},
    {0},
};

static int run(int count, char **operands)
{
    const char *text = "";
    for (int i = 0; i < BRZ_COUNT(templates); i++)
        if (strcmp(templates[i].name, chosen) == 0)
            text = templates[i].text;
    const char *path = count ? operands[0] : chosen;
    if (strcmp(path, "-") == 0) {
        fputs(text, stdout);
        return BRZ_OK;
    }
    brz_arena arena = {0};
    const char *name = basename(path);
    if (!name[strspn(name, ".")]) /* a folder, such as "scenes/" or "." */
        path = brz_path_join(&arena, path, chosen);
    if (!brz_path_has_extension(path, ".json"))
        path = brz_arena_printf(&arena, "%s.json", path);
    brz_error error;
    bool written = brz_write_new_file(path, text, strlen(text), &error);
    if (written)
        fprintf(stderr, "Wrote %s. Give it to `brazier render`.\n", path);
    brz_arena_free(&arena);
    return written ? BRZ_OK : cli_report(&error);
}

const cli_command cli_new_command = {
    "new",
    "[FILE]",
    0,
    1,
    "Write a starter scene, never over an existing file",
    .options = options,
    .examples = (const cli_example[]){{"new fire.json", "A campfire to start from."},
                                      {"new hit.json --template burst", "A sprite for a game."},
                                      {0}},
    .run = run,
};
