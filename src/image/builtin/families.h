/* The families of built-in textures. Each list ends with a NULL name. */
#ifndef BRZ_IMAGE_BUILTIN_FAMILIES_H
#define BRZ_IMAGE_BUILTIN_FAMILIES_H

#include "base/isa.h"
#include "image/image.h"

/* Any function. A family's `make` casts it back to the type that it has. */
typedef void brz_recipe(void);

typedef struct brz_builtin brz_builtin;
struct brz_builtin {
    const char *name;
    brz_image (*make)(const brz_builtin *builtin);
    int width, height;
    brz_recipe *recipe;
};

extern const brz_builtin brz_builtin_blocks[];
BRZ_KERNEL_DECLARE(const brz_builtin *, brz_builtin_particles, (void));
BRZ_KERNEL_DECLARE(const brz_builtin *, brz_builtin_volumes, (void));

#endif
