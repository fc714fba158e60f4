#include "golden/text.h"

#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* The length of the character at `text` if it is well formed and printable, or else 0. */
static int printable_length(const unsigned char *text)
{
    static const unsigned shortest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    if (*text < 0x80)
        return (*text >= ' ' && *text != 0x7f) || *text == '\n' || *text == '\t';
    int length = *text >= 0xf8 ? 0 : *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : *text >= 0xc0 ? 2 : 0;
    unsigned code = *text & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fu);
    }
    bool character = (code < 0xd800 || code > 0xdfff) && (code | 1) != 0xffff && code <= 0x10ffff;
    return character && code >= shortest[length] ? length : 0;
}

const char *brz_printable(brz_arena *arena, const char *text)
{
    char *result = brz_arena_alloc(arena, strlen(text) + 1, sizeof REPLACEMENT), *out = result;
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        out = length ? mempcpy(out, text, length) : stpcpy(out, REPLACEMENT);
        text += BRZ_MAX(length, 1);
    }
    return result;
}

/* Replaces each character of `special` by its entry in `escapes`. */
static const char *escaped(brz_arena *arena, const char *text, const char *special,
                           const char *const *escapes)
{
    char *result = brz_arena_alloc(arena, strlen(text) + 1, sizeof "&quot;"), *out = result;
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        out = found ? stpcpy(out, escapes[found - special]) : mempcpy(out, text, 1);
    }
    return result;
}

const char *brz_xml_escaped(brz_arena *arena, const char *text)
{
    return escaped(arena, brz_printable(arena, text), "&<>\"\n\t",
                   (const char *[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#10;", "&#9;"});
}

const char *brz_shell_quoted(brz_arena *arena, const char *text)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*text && text[strspn(text, plain)] == '\0')
        return text;
    return brz_arena_printf(arena, "'%s'", escaped(arena, text, "'", (const char *[]){"'\\''"}));
}
