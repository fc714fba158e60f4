/* Procedural textures, so that an effect needs no files. */
#ifndef BRZ_IMAGE_BUILTIN_H
#define BRZ_IMAGE_BUILTIN_H

#include "image/image.h"

/* `name` is what follows "builtin:". */
bool brz_builtin_image(const char *name, brz_image *image, brz_error *error);

#endif
