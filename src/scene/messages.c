/* The wording of the reader's errors. */
#include "scene/reader.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_STEP = 256, LONGEST_COMPARED = 64, MOST_LISTED = 24 };

typedef BRZ_ARRAY(char) growing_text;

static void append_path(growing_text *text, const brz_path *path)
{
    if (!path)
        return;
    append_path(text, path->parent);
    BRZ_RESERVE(text, text->count + LONGEST_STEP);
    char *end = text->items + text->count;
    text->count +=
        path->key ? sprintf(end, "%s%.*s", path->parent ? "." : "", LONGEST_STEP - 2, path->key)
                  : sprintf(end, "[%d]", path->index);
}

const char *brz_path_text(brz_arena *arena, const brz_path *path)
{
    growing_text text = {0};
    append_path(&text, path);
    const char *kept = path ? brz_arena_printf(arena, "%s", text.items) : "";
    free(text.items);
    return kept;
}

const char *brz_where(brz_reader *reader, const brz_path *path)
{
    if (!path)
        return reader->file;
    const char *text = brz_path_text(reader->arena, path);
    for (const brz_overridden *set = reader->overridden; set; set = set->next) {
        size_t length = strlen(set->path);
        if (strncmp(text, set->path, length) == 0 && strchr(".[", text[length]))
            return brz_arena_printf(reader->arena, "%s: --set %.200s: %s", reader->file,
                                    set->assignment, text);
    }
    return brz_arena_printf(reader->arena, "%s: %s", reader->file, text);
}

void brz_reader_error(brz_reader *reader, const brz_path *path, const char *format, ...)
{
    char message[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    brz_error_set(reader->error, BRZ_BAD_INPUT, "%s: %s", brz_where(reader, path), message);
}

void brz_reader_type_error(brz_reader *reader, const brz_path *path, const char *wanted,
                           const cJSON *json)
{
    brz_arena *arena = reader->arena;
    const char *found =
        cJSON_IsString(json)   ? brz_arena_printf(arena, "the text \"%.40s\"", json->valuestring)
        : cJSON_IsNumber(json) ? brz_arena_printf(arena, "%.10g", json->valuedouble)
        : cJSON_IsArray(json)  ? brz_arena_printf(arena, "a list of %d", cJSON_GetArraySize(json))
        : cJSON_IsObject(json) ? "an object"
        : cJSON_IsTrue(json)   ? "true"
        : cJSON_IsFalse(json)  ? "false"
                               : "null";
    cJSON *unquoted =
        cJSON_IsString(json) ? cJSON_ParseWithOpts(json->valuestring, NULL, true) : NULL;
    const char *remedy = unquoted ? "; remove the quotes"
                         : cJSON_IsNull(json) && path && path->key
                             ? "; leave the key out for its default"
                             : "";
    cJSON_Delete(unquoted);
    brz_reader_error(reader, path, "expected %s, not %s%s", wanted, found, remedy);
}

/* Levenshtein's distance, ignoring case. */
static int edit_distance(const char *a, const char *b)
{
    int row[LONGEST_COMPARED + 1], length = (int)strnlen(b, LONGEST_COMPARED);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int changed = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j - 1]));
            diagonal = row[j];
            row[j] = BRZ_MIN(changed, BRZ_MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* As "loop" is of "looping", or "rate" of "emission_rate". */
static bool is_part_or_whole(const char *wrong, const char *name)
{
    const char *last_word = strrchr(wrong, '_');
    return (strlen(wrong) > 3 && strncmp(name, wrong, strlen(wrong)) == 0) ||
           (last_word && strcmp(last_word + 1, name) == 0);
}

/* Unicode's combining accents start with this byte. */
static bool has_loose_accent(const char *name)
{
    return strchr(name, '\xcc');
}

const char *brz_suggest(brz_arena *arena, const char *wrong, const char *const *names, int count)
{
    int nearest = -1, least = strlen(wrong) < 4 ? 2 : 3 + (int)strlen(wrong) / 8;
    for (int i = 0; i < count; i++) {
        int distance = edit_distance(wrong, names[i]);
        if (distance <= 3 && has_loose_accent(wrong) != has_loose_accent(names[i]))
            return brz_arena_printf(
                arena, "did you mean \"%s\"? One of the two stores an accent apart from its letter",
                names[i]);
        if (distance < least)
            least = distance, nearest = i;
    }
    for (int i = 0; i < count && nearest < 0; i++)
        nearest = is_part_or_whole(wrong, names[i]) ? i : -1;
    if (nearest >= 0)
        return brz_arena_printf(arena, "did you mean \"%s\"?", names[nearest]);
    if (count == 0)
        return "there are none";
    const char *list = "choose from";
    for (int i = 0; i < count && i < MOST_LISTED; i++)
        list = brz_arena_printf(arena, "%s%s \"%s\"", list, i ? "," : "", names[i]);
    return count > MOST_LISTED
               ? brz_arena_printf(arena, "%s and %d more", list, count - MOST_LISTED)
               : list;
}
