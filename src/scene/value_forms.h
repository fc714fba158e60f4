/* The forms of a value that varies, and the options that may stand beside each. */
#ifndef BRZ_SCENE_VALUE_FORMS_H
#define BRZ_SCENE_VALUE_FORMS_H

#include "scene/reader.h"

/* The forms whose input runs from 0 to 1. */
enum { BRZ_OVER_A_SHARE = BRZ_CURVE | BRZ_CYCLE | BRZ_ALONG };

typedef struct brz_form_row {
    const char *name;
    brz_form form;
    unsigned needs;         /* a row that has any of these `forms` takes it */
    const char *options[3]; /* ends with NULL */
} brz_form_row;

extern const brz_form_row brz_forms[]; /* ends with {0} */

/* The first form that `json` names, or NULL. */
const brz_form_row *brz_form_in(const cJSON *json);

/* Checks that the object `json` has one of `forms`, and reads its options but for "ease".
   `constant` describes what could stand in its place. Gives the member that names the form, or
   NULL. */
const cJSON *brz_read_form(brz_reader *reader, unsigned forms, const char *constant,
                           const cJSON *json, const brz_path *path, brz_value *value);

#endif
