#include "base/file.h"
#include "image/decode.h"

#include <brazier/compare.h>

bool brz_still_decode(const char *path, const void *bytes, size_t size, brz_image *image,
                      brz_error *error)
{
    if (brz_image_is_animated(bytes, size))
        return brz_fail(error, BRZ_BAD_INPUT, "%s: this is an animation; split it into frames",
                        path);
    return brz_image_decode(bytes, size, image, error) || brz_fail_within(error, "%s", path);
}

bool brz_image_read(const char *path, brz_image *image, brz_error *error)
{
    *image = (brz_image){0};
    brz_bytes bytes;
    bool read = brz_file_read(path, &bytes, error) &&
                brz_still_decode(path, bytes.data, bytes.size, image, error);
    free(bytes.data);
    return read;
}
