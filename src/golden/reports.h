/* Results as files. There is at least one case, and each has at least one check. */
#ifndef BRZ_GOLDEN_REPORTS_H
#define BRZ_GOLDEN_REPORTS_H

#include "golden/results.h"

#include <cJSON.h>
#include <stdio.h>

/* Near the start of each report, these tell it from anyone else's file. */
#define BRZ_HTML_MARK "<title>brazier</title>\n<header>"
#define BRZ_JUNIT_MARK "<testsuites name=\"brazier\""

/* Its outcome and message, and its measurements if pixels were compared. */
cJSON *brz_check_json(const brz_check *check);

/* Adds `text` under `key` as valid UTF-8, unless it is NULL. */
void brz_json_add_text(cJSON *object, const char *key, const char *text);

/* One page, with its pictures, style and script inside. */
void brz_write_html(FILE *file, const brz_results *results);

void brz_write_junit(FILE *file, const brz_results *results);

#endif
