/* Any text as a graph: compiled as a material, and run as a post pass. */
#include "shader_pass.h"

#include <stdint.h>

#define KEYS "\"graph\": \"program\""

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_error error;
    brz_scene_free(load_with_program(
        "{\"materials\": {\"m\": {\"type\": \"graph\", \"texture\": \"builtin:square\", " KEYS
        "}}}",
        data, size, &error));
    brz_scene *scene =
        load_with_program("{\"render\": {\"post\": [{" KEYS "}]}}", data, size, &error);
    if (scene && !is_repeatable(scene))
        abort();
    brz_scene_free(scene);
    return 0;
}
