/* Formulas such as "3 * sin(2 * pi * cycle)", for {"expression": ...} values. */
#ifndef BRZ_SCENE_EXPRESSION_H
#define BRZ_SCENE_EXPRESSION_H

#include "scene/reader.h"

enum { BRZ_MAX_EXPRESSION = 1000 }; /* characters */

typedef struct brz_expression brz_expression;

/* Fills in the value's `expression` and `uses`. Only variables that suit `forms` are allowed. */
bool brz_read_expression(brz_reader *reader, const char *text, unsigned forms, const brz_path *path,
                         brz_value *value);

/* The memory that reading it would take. */
size_t brz_expression_bytes(const char *text);

/* May be infinite or NaN. */
double brz_expression_at(const brz_expression *expression, const brz_moment *moment);

#endif
