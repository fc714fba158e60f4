/* A world file of any format. The seeds' NBT is not packed, so that changes reach the readers. */
#include "import/world_file.h"

#include <brazier/scene.h>

enum { MOST_BLOCKS = 1 << 22 }; /* larger worlds are sound, but too slow to fuzz */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_error error;
    brz_world_file file;
    bool worth_loading = brz_world_file_open(&file, data, size, &error) &&
                         (double)file.size[0] * file.size[1] * file.size[2] <= MOST_BLOCKS;
    brz_world_file_close(&file);
    brz_load_desc desc = {.text = "{\"world\": {\"file\": \"world\"}}",
                          .files = &(brz_memory_file){"world", data, size},
                          .file_count = 1};
    if (worth_loading)
        brz_scene_free(brz_scene_load(&desc, &error));
    return 0;
}
