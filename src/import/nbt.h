/* Minecraft's binary tree format (Named Binary Tag, big-endian), packed with gzip or not. */
#ifndef BRZ_IMPORT_NBT_H
#define BRZ_IMPORT_NBT_H

#include "base/memory.h"

#include <stdint.h>

enum { BRZ_NBT_MAX_MB = 256, BRZ_NBT_MAX_DEPTH = 128, BRZ_NBT_MAX_TAGS = 1 << 24 };

/* The values are the file's own. */
typedef enum brz_nbt_type {
    BRZ_NBT_END,
    BRZ_NBT_BYTE,
    BRZ_NBT_SHORT,
    BRZ_NBT_INT,
    BRZ_NBT_LONG,
    BRZ_NBT_FLOAT,
    BRZ_NBT_DOUBLE,
    BRZ_NBT_BYTE_ARRAY,
    BRZ_NBT_STRING,
    BRZ_NBT_LIST,
    BRZ_NBT_COMPOUND,
    BRZ_NBT_INT_ARRAY,
    BRZ_NBT_LONG_ARRAY,
} brz_nbt_type;

typedef struct brz_nbt {
    const char *name; /* UTF-8; "" for an item of a list */
    uint8_t type;     /* a brz_nbt_type */
    /* The type of the numbers in `bytes`: for a single number (count 1), an array or a list of
       numbers. BRZ_NBT_END for anything else. */
    uint8_t number_type;
    uint8_t mark; /* 0; free for a reader to record what it has understood */
    int count;    /* of numbers or children */
    union {
        const uint8_t *bytes; /* big-endian, as in the file */
        const char *text;     /* UTF-8 */
        const struct brz_nbt *children;
    };
} brz_nbt;

typedef struct brz_nbt_file {
    brz_nbt root;   /* a compound */
    uint8_t *bytes; /* unpacked */
    size_t size;
    brz_arena arena;
} brz_nbt_file;

/* `data` is not kept. After a failure there is nothing to free. */
bool brz_nbt_parse(const void *data, size_t size, brz_nbt_file *file, brz_error *error);
void brz_nbt_free(brz_nbt_file *file);

/* All that follow accept NULL and tags of the wrong type, so that look-ups can be chained. */

/* A compound's child, or NULL. Dots in `path` step down: "Schematic.Blocks.Data". */
const brz_nbt *brz_nbt_get(const brz_nbt *compound, const char *path);

/* Of a compound, or of a list of anything but numbers. */
static inline int brz_nbt_child_count(const brz_nbt *tag)
{
    return tag && !tag->number_type && tag->type != BRZ_NBT_STRING ? tag->count : 0;
}

/* NULL past the last. */
static inline const brz_nbt *brz_nbt_child(const brz_nbt *tag, int index)
{
    return index >= 0 && index < brz_nbt_child_count(tag) ? &tag->children[index] : NULL;
}

static inline int brz_nbt_number_count(const brz_nbt *tag)
{
    return tag && tag->number_type ? tag->count : 0;
}

/* `otherwise` if there is no such number, or if it is not finite. A single number has index 0. */
double brz_nbt_number_at(const brz_nbt *tag, int index, double otherwise);
/* Exact, even for a long; `otherwise` for a float or a double. */
int64_t brz_nbt_integer_at(const brz_nbt *tag, int index, int64_t otherwise);

/* These look `path` up first. */
double brz_nbt_number(const brz_nbt *compound, const char *path, double otherwise);
const char *brz_nbt_text(const brz_nbt *compound, const char *path, const char *otherwise);

#endif
