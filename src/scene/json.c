#include "scene/json.h"

#include <ctype.h>
#include <string.h>

static char previous_mark(const char *text, const char *at)
{
    while (at > text && isspace((unsigned char)at[-1]))
        at--;
    return at > text ? at[-1] : '\0';
}

static const char *cause(const char *text, const char *at, const char *end)
{
    if (at >= end)
        return previous_mark(text, end) ? "the file ends too early" : "the file is empty";
    if (*at == '/' || *at == '#')
        return "JSON has no comments; use a \"comment\" key";
    if ((*at == '}' || *at == ']') && previous_mark(text, at) == ',')
        return "remove the trailing comma";
    return "not valid JSON";
}

cJSON *brz_json_parse(const char *file, const char *text, size_t size, brz_error *error)
{
    const char *at = text;
    cJSON *json = cJSON_ParseWithLengthOpts(text, size + 1, &at, true);
    if (json)
        return json;
    int line = 1, column = 1;
    for (const char *c = text; c < at; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    brz_error_set(error, BRZ_BAD_INPUT, "%s:%d:%d: %s", file, line, column,
                  cause(text, at, text + size));
    return NULL;
}
