/* Making scene JSON that a person would want to read. */
#ifndef BRZ_IMPORT_COMPOSE_H
#define BRZ_IMPORT_COMPOSE_H

#include "base/memory.h"
#include "scene/json.h"

#include <stdio.h>

/* Sets `key`, in place of any value that it had, and returns `value`. NULL sets nothing. */
cJSON *brz_put(cJSON *object, const char *key, cJSON *value);
void brz_put_number(cJSON *object, const char *key, double number);
void brz_put_text(cJSON *object, const char *key, const char *text); /* NULL sets nothing */
void brz_put_flag(cJSON *object, const char *key, bool flag);
/* The object or list under `key`, which is made if it is not there. */
cJSON *brz_put_object(cJSON *object, const char *key);
cJSON *brz_put_list(cJSON *object, const char *key);
cJSON *brz_append(cJSON *list, cJSON *value);

/* To the six digits that a float holds, so that 0.1f reads 0.1. Every number passes through it. */
double brz_rounded(double number);
cJSON *brz_number(double number);
cJSON *brz_numbers(const double *numbers, int count);
#define BRZ_NUMBERS(...)                                                                           \
    brz_numbers((const double[]){__VA_ARGS__},                                                     \
                (int)(sizeof(const double[]){__VA_ARGS__} / sizeof(double)))
/* [a, b] */
cJSON *brz_pair(cJSON *a, cJSON *b);
/* {key: value} */
cJSON *brz_wrap(const char *key, cJSON *value);

/* Indented, with whatever fits on one line left on one line. Release with free(). */
char *brz_compose_text(const cJSON *json);

#endif
