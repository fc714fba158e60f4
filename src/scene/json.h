#ifndef BRZ_SCENE_JSON_H
#define BRZ_SCENE_JSON_H

#include "base/memory.h"

#include <cJSON.h>

enum { BRZ_MAX_JSON_VALUES = 20000000 };

/* `text` is followed by a zero byte. A syntax error gives NULL, and a message with `file`, the
   line, the column and the cause. */
cJSON *brz_json_parse(const char *file, const char *text, size_t size, brz_error *error);

/* On one line. */
const char *brz_json_text(brz_arena *arena, const cJSON *json);

/* NULL unless `object` is an object with exactly this key. */
static inline cJSON *brz_json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

#endif
