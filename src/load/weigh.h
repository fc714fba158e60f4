/* Works out from their JSON what formulas and curves will take in memory, which can be hundreds of
   times their text, so that too many are refused before any is read. */
#ifndef BRZ_LOAD_WEIGH_H
#define BRZ_LOAD_WEIGH_H

#include "scene/reader.h"

/* Adds all those within `json` to `*bytes`, and fails where they pass the limit. Mistakes are left
   for the reader to find. */
bool brz_weigh_keys(brz_reader *reader, const cJSON *json, const brz_path *path, size_t *bytes);

#endif
