#include "cli/command.h"

#include <string.h>

static bool markdown;

static const cli_option options[] = {
    {"markdown", NULL, "Print the same as a reference page.", .flag = &markdown},
    {0},
};

static int run(int count, char **operands)
{
    (void)count, (void)operands;
    char *text = markdown ? brz_scene_reference() : brz_scene_schema();
    printf("%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
    free(text);
    return BRZ_OK;
}

const cli_command cli_schema_command = {
    "schema",
    .summary = "Print the JSON Schema of scene files",
    .options = options,
    .examples =
        (const cli_example[]){{"schema > scene.schema.json",
                               "With \"$schema\": \"scene.schema.json\" in a scene, editors "
                               "complete and check its keys."},
                              {0}},
    .run = run,
};
