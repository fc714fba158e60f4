#include "import/obj/lines.h"

#include "base/text.h"
#include "scene/fields.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t"

bool brz_lines_start(brz_lines *lines, const char *path, const brz_bytes *text, brz_error *error)
{
    *lines = (brz_lines){
        .path = path, .error = error, .unread = text->data + brz_bom_length(text->data)};
    return strlen(text->data) == text->size ||
           brz_fail(error, BRZ_BAD_INPUT, "%s: not UTF-8 text; it is binary, or saved as UTF-16",
                    path);
}

/* Gives the end of the line. One that ends in a backslash runs on, unless it is a comment. */
static char *cut_line(brz_lines *lines)
{
    for (;;) {
        char *start = lines->unread, *end = start + strcspn(start, "\r\n");
        lines->unread = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        lines->number++;
        if (end == start || end[-1] != '\\' || *lines->words == '#')
            return end;
        memset(end - 1, ' ', lines->unread - end + 1);
    }
}

const char *brz_lines_next(brz_lines *lines)
{
    while (*lines->unread) {
        lines->words = lines->unread + strspn(lines->unread, BLANKS);
        char *end = cut_line(lines);
        while (end > lines->words && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = '\0';
        const char *keyword = brz_lines_word(lines);
        if (keyword)
            return keyword;
    }
    return NULL;
}

char *brz_lines_word(brz_lines *lines)
{
    char *word = lines->words, *end = word + strcspn(word, BLANKS);
    if (end == word || *word == '#')
        return NULL;
    lines->words = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

int brz_lines_numbers(brz_lines *lines, float *numbers, int least, int most)
{
    int count = 0;
    for (char *word, *end; count < most && (word = brz_lines_word(lines)); count++) {
        numbers[count] = strtof(word, &end);
        if (*end)
            return brz_lines_fail(lines, "\"%.40s\" is not a number%s", word,
                                  *end == ',' ? "; write a decimal point, and no commas" : "");
        if (!(fabsf(numbers[count]) <= BRZ_HUGE))
            return brz_lines_fail(lines, "%.40s is past the limit of %g", word, BRZ_HUGE);
    }
    return count >= least ? count : brz_lines_fail(lines, "needs %d numbers, not %d", least, count);
}

const char *brz_lines_path(const brz_lines *lines, brz_arena *arena, char *name)
{
    size_t length = strlen(name);
    if (length > 1 && name[0] == '"' && name[length - 1] == '"')
        name[length - 1] = '\0', name++;
    brz_turn_backslashes(name);
    bool on_drive = name[0] && strncmp(name + 1, ":/", 2) == 0;
    return brz_path_beside(arena, lines->path, on_drive ? strrchr(name, '/') + 1 : name);
}
