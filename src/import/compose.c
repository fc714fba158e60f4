#include "import/compose.h"

#include <math.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

cJSON *brz_put(cJSON *object, const char *key, cJSON *value)
{
    if (value && !cJSON_ReplaceItemInObjectCaseSensitive(object, key, value) &&
        !cJSON_AddItemToObject(object, key, value))
        brz_out_of_memory();
    return value;
}

void brz_put_number(cJSON *object, const char *key, double number)
{
    brz_put(object, key, brz_number(number));
}

void brz_put_text(cJSON *object, const char *key, const char *text)
{
    brz_put(object, key, text ? cJSON_CreateString(text) : NULL);
}

void brz_put_flag(cJSON *object, const char *key, bool flag)
{
    brz_put(object, key, cJSON_CreateBool(flag));
}

cJSON *brz_put_object(cJSON *object, const char *key)
{
    cJSON *present = brz_json_get(object, key);
    return present ? present : brz_put(object, key, cJSON_CreateObject());
}

cJSON *brz_put_list(cJSON *object, const char *key)
{
    cJSON *present = brz_json_get(object, key);
    return present ? present : brz_put(object, key, cJSON_CreateArray());
}

cJSON *brz_append(cJSON *list, cJSON *value)
{
    cJSON_AddItemToArray(list, value);
    return value;
}

double brz_rounded(double number)
{
    /* Less than a ten-millionth is what is left of a zero after an editor has turned it about. */
    if (!(fabs(number) >= 1e-7))
        return 0;
    double scale = 1;
    while (fabs(number) * scale < 1e5)
        scale *= 10;
    return round(BRZ_CLAMP(number, -1e15, 1e15) * scale) / scale;
}

cJSON *brz_number(double number)
{
    return cJSON_CreateNumber(brz_rounded(number));
}

cJSON *brz_numbers(const double *numbers, int count)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        brz_append(list, brz_number(numbers[i]));
    return list;
}

cJSON *brz_pair(cJSON *a, cJSON *b)
{
    cJSON *pair = cJSON_CreateArray();
    brz_append(pair, a);
    brz_append(pair, b);
    return pair;
}

cJSON *brz_wrap(const char *key, cJSON *value)
{
    cJSON *object = cJSON_CreateObject();
    brz_put(object, key, value);
    return object;
}

/* With no stream, these only measure. */
static int write_text(FILE *to, const char *text)
{
    if (to)
        fputs(text, to);
    return (int)strlen(text);
}

static int write_leaf(FILE *to, const cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    if (!text)
        brz_out_of_memory();
    int width = write_text(to, text);
    cJSON_free(text);
    return width;
}

static int write_key(FILE *to, const cJSON *parent, const cJSON *item)
{
    if (!cJSON_IsObject(parent))
        return 0;
    int width = write_leaf(to, &(cJSON){.type = cJSON_String, .valuestring = item->string});
    return width + write_text(to, ": ");
}

static int write_flat(FILE *to, const cJSON *json)
{
    if (!json->child)
        return write_leaf(to, json);
    int width = write_text(to, cJSON_IsObject(json) ? "{ " : "[");
    for (const cJSON *item = json->child; item && width <= LINE_WIDTH; item = item->next) {
        width += write_key(to, json, item);
        width += write_flat(to, item);
        width += write_text(to, item->next ? ", " : "");
    }
    return width + write_text(to, cJSON_IsObject(json) ? " }" : "]");
}

static void write_json(FILE *to, const cJSON *json, int indent, int column)
{
    if (!json->child || (indent && column + write_flat(NULL, json) < LINE_WIDTH)) {
        write_flat(to, json);
        return;
    }
    fputs(cJSON_IsObject(json) ? "{\n" : "[\n", to);
    for (const cJSON *item = json->child; item; item = item->next) {
        column = fprintf(to, "%*s", indent + INDENT, "");
        column += write_key(to, json, item);
        write_json(to, item, indent + INDENT, column);
        fputs(item->next ? ",\n" : "\n", to);
    }
    fprintf(to, "%*s%c", indent, "", cJSON_IsObject(json) ? '}' : ']');
}

char *brz_compose_text(const cJSON *json)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        brz_out_of_memory();
    write_json(stream, json, 0, 0);
    fputc('\n', stream);
    if (fclose(stream) != 0)
        brz_out_of_memory();
    return text;
}
