#include "scene/json.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

/* cJSON says only roughly where it stopped, and not why. So a text that it has refused is gone
   through again, mark by mark, to find the first one that is out of place. */
typedef struct scanner {
    const char *at, *end;
} scanner;

static char next_mark(scanner *in)
{
    while (in->at < in->end && (unsigned char)*in->at <= ' ')
        in->at++;
    return *in->at;
}

static bool looking_at(const scanner *in, const char *word)
{
    return strncasecmp(in->at, word, strlen(word)) == 0;
}

/* The cause, if the mark that is out of place is a common mistake. */
static const char *unexpected(const scanner *in, const char *otherwise)
{
    if (in->at == in->end)
        return "the file ends too early; a closing bracket is missing";
    if (*in->at == '/' || *in->at == '#')
        return "JSON has no comments; use a \"comment\" key";
    if (*in->at == '\'')
        return "use double quotes, not single ones";
    if (looking_at(in, "“") || looking_at(in, "”") || looking_at(in, "‘") || looking_at(in, "„"))
        return "use straight double quotes, not curly ones";
    if (looking_at(in, "\xc2\xa0"))
        return "a no-break space; use a plain one";
    if (looking_at(in, "−") || looking_at(in, "–"))
        return "a typographic minus or dash; use a plain -";
    if (looking_at(in, "```"))
        return "remove the Markdown fence";
    if (looking_at(in, "<<<<<<<"))
        return "an unresolved merge conflict";
    return otherwise;
}

static const char *value_fault(const scanner *in)
{
    if (looking_at(in, "true") || looking_at(in, "false") || looking_at(in, "null"))
        return "write true, false and null in lower case";
    if (looking_at(in, "nan") || looking_at(in, "inf") || looking_at(in, "-inf"))
        return "JSON has no NaN or infinity";
    if (*in->at == '.' || *in->at == '+')
        return "a number starts with a digit or a minus, as in 0.5";
    return unexpected(in, isalpha((unsigned char)*in->at) ? "text needs double quotes"
                                                          : "expected a value");
}

static const char *scan_scalar(scanner *in)
{
    const char *end;
    cJSON *json = cJSON_ParseWithLengthOpts(in->at, in->end - in->at + 1, &end, false);
    bool parsed = json;
    cJSON_Delete(json);
    if (*in->at == '"' && (parsed ? memchr(in->at, '\n', end - in->at) != NULL : *end != '\\'))
        return "this text has no closing quote on its line";
    if (!parsed && *in->at != '"')
        return value_fault(in);
    in->at = end;
    return parsed ? NULL
                  : "not an escape that JSON has; write paths with /, and a backslash as \\\\";
}

static const char *scan_key(scanner *in)
{
    if (next_mark(in) != '"')
        return unexpected(in, isdigit((unsigned char)*in->at)
                                  ? "expected a key; write decimals with a point, as in 0.5"
                                  : "expected a key in double quotes");
    const char *fault = scan_scalar(in);
    if (fault)
        return fault;
    if (next_mark(in) != ':')
        return unexpected(in, "expected a colon after the key");
    in->at++;
    return NULL;
}

/* NULL if the value is sound. Otherwise the cause, with the scanner at the fault. */
static const char *scan_value(scanner *in, int depth)
{
    char open = next_mark(in), close = open == '{' ? '}' : ']';
    if (open != '{' && open != '[')
        return scan_scalar(in);
    if (depth == CJSON_NESTING_LIMIT)
        return "nested more deeply than the limit of 1000 levels";
    in->at++;
    while (next_mark(in) != close) {
        const char *fault = open == '{' ? scan_key(in) : NULL;
        if (fault || (fault = scan_value(in, depth + 1)))
            return fault;
        char mark = next_mark(in);
        if (mark == close)
            break;
        if (mark == '}' || mark == ']')
            return open == '{' ? "expected }, not ]" : "expected ], not }";
        if (mark != ',')
            return unexpected(in, "a comma is missing before this");
        const char *comma = in->at++;
        if (next_mark(in) == close) {
            in->at = comma;
            return "remove the trailing comma";
        }
    }
    in->at++;
    return NULL;
}

static const char *find_fault(scanner *in)
{
    if (memchr(in->at, '\0', in->end - in->at))
        return "not UTF-8 text; it is binary, or saved as UTF-16";
    if (!next_mark(in))
        return "the file is empty";
    const char *fault = scan_value(in, 0);
    if (fault)
        return fault;
    return next_mark(in) ? unexpected(in, "more follows the closing bracket") : "not valid JSON";
}

/* Counts marks inside text too, which does no harm so far above real use. */
static bool has_too_many_values(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; size > BRZ_MAX_JSON_VALUES && i < size; i++)
        count += text[i] == ',' || text[i] == '[' || text[i] == '{';
    return count > BRZ_MAX_JSON_VALUES;
}

cJSON *brz_json_parse(const char *file, const char *text, size_t size, brz_error *error)
{
    scanner in = {text + brz_bom_length(text), text + size};
    const char *start = in.at;
    if (has_too_many_values(text, size)) {
        brz_error_set(error, BRZ_BAD_INPUT, "%s: more than the limit of %d values for a JSON file",
                      file, BRZ_MAX_JSON_VALUES);
        return NULL;
    }
    locale_t before = brz_use_plain_locale();
    errno = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(start, in.end - start + 1, NULL, true);
    if (!json && errno == ENOMEM)
        brz_out_of_memory();
    brz_restore_locale(before);
    if (json)
        return json;
    const char *fault = find_fault(&in);
    int line = 1, column = 1;
    for (const char *c = start; c < in.at; c++) {
        bool ends_line = *c == '\n' || (*c == '\r' && c[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + ((*c & 0xc0) != 0x80); /* in characters, not bytes */
    }
    brz_error_set(error, BRZ_BAD_INPUT, "%s:%d:%d: %s", file, line, column, fault);
    return NULL;
}

const char *brz_json_text(brz_arena *arena, const cJSON *json)
{
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed)
        brz_out_of_memory();
    const char *text = brz_arena_printf(arena, "%s", printed);
    cJSON_free(printed);
    return text;
}
