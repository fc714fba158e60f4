#include "image/builtin.h"

#include "image/builtin/families.h"

#include <stdio.h>
#include <string.h>

bool brz_builtin_image(const char *name, brz_image *image, brz_error *error)
{
    const brz_builtin *families[] = {BRZ_DISPATCH(brz_builtin_particles)(),
                                     BRZ_DISPATCH(brz_builtin_volumes)(), brz_builtin_blocks};
    char names[512] = "";
    for (int family = 0; family < BRZ_COUNT(families); family++) {
        for (const brz_builtin *builtin = families[family]; builtin->name; builtin++) {
            if (strcmp(builtin->name, name) == 0) {
                *image = builtin->make(builtin);
                return true;
            }
            size_t used = strlen(names);
            snprintf(names + used, sizeof names - used, " %s", builtin->name);
        }
    }
    return brz_fail(error, BRZ_BAD_INPUT, "no built-in texture is named \"%s\"; there are:%s", name,
                    names);
}
