#ifndef BRZ_BASE_TEXT_H
#define BRZ_BASE_TEXT_H

#include <locale.h>
#include <string.h>

/* Numbers in files have a decimal point, whatever the program's locale. Acts on this thread. */
static inline locale_t brz_use_plain_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

static inline void brz_restore_locale(locale_t before)
{
    freelocale(uselocale(before));
}

/* Of the byte order mark that Windows editors put at the start of UTF-8; 0 if there is none. */
static inline size_t brz_bom_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* For paths that were written on Windows. */
static inline void brz_turn_backslashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

#endif
