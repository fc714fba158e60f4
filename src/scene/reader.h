/* Reads JSON into structs, as the tables in fields.h describe. */
#ifndef BRZ_SCENE_READER_H
#define BRZ_SCENE_READER_H

#include "base/memory.h"
#include "scene/fields.h"

/* Replaces the default of one row. Lists of them end with {0}. */
typedef struct brz_default {
    const char *table, *key, *fallback;
} brz_default;

/* A place that --set has changed. */
typedef struct brz_overridden {
    const char *path, *assignment;
    const struct brz_overridden *next;
} brz_overridden;

enum { BRZ_MOST_KEYS = 512 };

struct brz_reader {
    brz_arena *arena;
    brz_error *error;
    const char *file;            /* the one being read */
    bool linear;                 /* "#rrggbb" is decoded from sRGB */
    const brz_default *defaults; /* or NULL */
    brz_asset *assets;           /* newest first */
    brz_reference *references;
    const brz_overridden *overridden; /* newest first */
};

/* `item` is zeroed and stays where it is. `json` may be NULL, for all defaults. */
bool brz_read_table(brz_reader *reader, const brz_table *table, const cJSON *json,
                    const brz_path *path, void *item);

/* Reads one key's JSON into its member. */
bool brz_read_field(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, void *member);

/* Reads any of the types before BRZ_TEXT, in any form that the row allows. */
bool brz_read_value(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, brz_value *value);

/* Rejects a member of `object` whose key an earlier one has. `path` is the object's. */
bool brz_check_unique(brz_reader *reader, const cJSON *object, const cJSON *member,
                      const brz_path *path);

/* Rejects more entries than the row's `max`, if it has one. */
bool brz_check_count(brz_reader *reader, const brz_field *field, const brz_path *path, int count);

/* Rejects a scene whose keys would take this much memory. Curves, formulas and names can each take
   far more than their text. */
bool brz_check_key_bytes(brz_reader *reader, const brz_path *path, size_t bytes);

/* The same for what has been read so far, with `more` bytes. */
bool brz_check_memory(brz_reader *reader, const brz_path *path, size_t more);

static inline bool brz_is_comment(const cJSON *member)
{
    return strcmp(member->string, "comment") == 0;
}

/* False for the {0} that ends a table. */
static inline bool brz_is_row(const brz_field *field)
{
    return field->key || field->table;
}

/* `kinds` holds BRZ_KIND bits, or is 0 for any. */
static inline bool brz_field_applies(const brz_field *field, unsigned kinds)
{
    return !field->kinds || !kinds || (field->kinds & kinds);
}

/* The row for `key`, looking through embedded tables. `kinds` is a BRZ_KIND, or 0 for any. */
const brz_field *brz_table_field(const brz_table *table, unsigned kinds, const char *key);

/* Lists up to BRZ_MOST_KEYS keys, looking through embedded tables, and gives their count. */
int brz_table_keys(const brz_table *table, unsigned kinds, const char **keys);

/* The BRZ_KIND of the "type" that `json` gives a typed table; 0 if there is no telling. */
unsigned brz_table_kind(const brz_table *table, const cJSON *json);

/* "objects[0].shape" */
const char *brz_path_text(brz_arena *arena, const brz_path *path);

/* "FILE: objects[0].shape" */
const char *brz_where(brz_reader *reader, const brz_path *path);

/* Sets the error to "FILE: PATH: MESSAGE" and gives false. */
#define brz_reject(...) (brz_reader_error(__VA_ARGS__), brz_false())
void brz_reader_error(brz_reader *reader, const brz_path *path, const char *format, ...)
    BRZ_PRINTF(3);

/* Rejects with "expected WANTED, not ...", describing `json`. */
#define brz_reject_type(...) (brz_reader_type_error(__VA_ARGS__), brz_false())
void brz_reader_type_error(brz_reader *reader, const brz_path *path, const char *wanted,
                           const cJSON *json);

/* `did you mean "x"?` for the nearest of `names`, or else a list of them. */
const char *brz_suggest(brz_arena *arena, const char *wrong, const char *const *names, int count);

#define BRZ_STEP(from, name) (&(brz_path){(from), (name), 0})
#define BRZ_INDEX_STEP(from, at) (&(brz_path){(from), NULL, (at)})

#endif
