/* MTL files: the materials of an OBJ mesh. */
#ifndef BRZ_IMPORT_OBJ_MTL_H
#define BRZ_IMPORT_OBJ_MTL_H

#include "base/index.h"
#include "import/obj.h"

/* Fills in those of `materials` that the file defines, and marks them in `defined`. `names`
   numbers both. */
bool brz_mtl_read(const brz_obj_context *context, const char *path, const brz_bytes *text,
                  const brz_index *names, brz_mesh_material *materials, bool *defined,
                  brz_error *error);

#endif
