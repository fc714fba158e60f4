#include "base/file.h"
#include "image/decode.h"

#include <brazier/compare.h>

bool brz_image_read(const char *path, brz_image *image, brz_error *error)
{
    *image = (brz_image){0};
    brz_bytes bytes;
    if (!brz_file_read(path, &bytes, error))
        return false;
    bool read = brz_image_is_animated(bytes.data, bytes.size)
                    ? brz_fail(error, BRZ_BAD_INPUT, "this is an animation; split it into frames")
                    : brz_image_decode(bytes.data, bytes.size, image, error);
    free(bytes.data);
    return read || brz_fail_within(error, "%s", path);
}
