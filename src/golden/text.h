/* Keeping users' text as text. A file's name may hold any bytes. */
#ifndef BRZ_GOLDEN_TEXT_H
#define BRZ_GOLDEN_TEXT_H

#include "base/memory.h"

/* Valid UTF-8 that terminals and XML accept: U+FFFD replaces stray bytes and control characters
   other than line feed and tab. */
const char *brz_printable(brz_arena *arena, const char *text);

/* Printable, and fit for an XML attribute or element. */
const char *brz_xml_escaped(brz_arena *arena, const char *text);

/* One word for a POSIX shell. */
const char *brz_shell_quoted(brz_arena *arena, const char *text);

#endif
