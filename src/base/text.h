#ifndef BRZ_BASE_TEXT_H
#define BRZ_BASE_TEXT_H

#include <string.h>

/* Of the byte order mark that Windows editors put at the start of UTF-8; 0 if there is none. */
static inline size_t brz_bom_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

#endif
