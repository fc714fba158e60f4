/* The table of fields. One row describes one scene key, and gives its parsing, default, range,
   error text, JSON Schema and entry in the reference. Rows stand beside the struct they fill, in
   the *_fields.c files. */
#ifndef BRZ_SCENE_FIELDS_H
#define BRZ_SCENE_FIELDS_H

#include "scene/json.h"
#include "scene/value.h"

#include <stddef.h>
#include <string.h>

typedef enum brz_field_type {
    /* Up to BRZ_ROTATION, the member is a brz_value if the row has `forms`. Otherwise it is plain:
       a bool, an int, a float or an array of floats. */
    BRZ_BOOL,
    BRZ_INT,
    BRZ_NUMBER,
    BRZ_STRENGTH, /* a number; true is 1 and false is 0 */
    BRZ_VEC2,
    BRZ_VEC3,
    BRZ_VEC4,
    BRZ_SCALE,     /* three numbers, or two (Z is then X), or one for all */
    BRZ_RGB,       /* three floats */
    BRZ_RGBA,      /* four */
    BRZ_ROTATION,  /* three angles, or one about Z, or a quaternion: see the value's width */
    BRZ_DOUBLE,    /* double */
    BRZ_POINT,     /* double[3] */
    BRZ_INT_PAIR,  /* int[2] */
    BRZ_TEXT,      /* const char * */
    BRZ_CHOICE,    /* an enum: the index in `choices` */
    BRZ_ASSET,     /* brz_asset */
    BRZ_REFERENCE, /* brz_reference */
    BRZ_GROUP,     /* `table`'s struct, in place; absent means all defaults */
    BRZ_EMBEDDED,  /* likewise, but with its keys in this same JSON object; the row has no key */
    BRZ_MODULE, /* a pointer to `table`'s struct; absent or false gives NULL, true the defaults */
    BRZ_LIST,   /* BRZ_ITEMS of `table`'s struct, from an array */
    BRZ_MAP,    /* the same from an object; the struct starts with `const char *name` */
    BRZ_CUSTOM, /* whatever `read` makes of it */
} brz_field_type;

#define BRZ_ITEMS(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        int count;                                                                                 \
    }

typedef enum brz_asset_kind {
    BRZ_COLOR_TEXTURE, /* brz_texture, decoded from sRGB in a linear scene */
    BRZ_DATA_TEXTURE,  /* brz_texture, never decoded */
    BRZ_MESH_FILE,     /* brz_mesh */
    BRZ_OTHER_FILE,    /* read by whatever uses it */
} brz_asset_kind;

/* A file, or "builtin:NAME". The reader lists them all, and src/load fills in `data`. */
typedef struct brz_asset {
    const char *name;  /* as written; NULL if absent */
    const char *file;  /* the one that names it */
    const char *where; /* "FILE: PATH", for messages */
    brz_asset_kind kind;
    const void *data;
    struct brz_asset *next;
    const cJSON *json; /* where a file is named, for as long as the scene's JSON lasts */
} brz_asset;

/* "builtin:NAME" and "namespace:name" are not paths. */
static inline bool brz_is_asset_id(const char *name)
{
    return strchr(name, ':') && !strchr(name, '.');
}

typedef enum brz_reference_kind { BRZ_TO_MATERIAL, BRZ_TO_BLOCK, BRZ_TO_OBJECT } brz_reference_kind;

/* The name of something else in the scene, resolved when all of it has been read. */
typedef struct brz_reference {
    const char *name; /* NULL if absent */
    const char *where;
    brz_reference_kind kind;
    int index; /* -1 if absent, or for the block "air" */
    struct brz_reference *next;
} brz_reference;

/* A place in the JSON, as a chain of steps on the stack. A step with no key is an index. */
typedef struct brz_path {
    const struct brz_path *parent;
    const char *key;
    int index;
} brz_path;

typedef struct brz_reader brz_reader;
typedef struct brz_table brz_table;
typedef struct brz_field brz_field;

/* A BRZ_CUSTOM row's reader. */
typedef bool brz_field_reader(brz_reader *reader, const brz_field *field, const cJSON *json,
                              const brz_path *path, void *member);

/* Checks one key against another, and works out what follows from them. */
typedef bool brz_table_finisher(brz_reader *reader, const cJSON *json, const brz_path *path,
                                void *item);

struct brz_field {
    const char *key;
    size_t offset;
    brz_field_type type;
    const char *fallback; /* the default, as JSON; with none, an absent key leaves zeros */
    const char *doc;      /* a sentence or two for the reference */
    double min, max;      /* for each component; both 0 for ±BRZ_HUGE */
    unsigned forms;       /* what it may be besides a constant */
    unsigned kinds;       /* BRZ_KIND bits of the table's "type"s that have this key; 0 for all */
    bool required;
    const char *rival;          /* a key that this one stands in for: giving both is an error */
    size_t given;               /* BRZ_GIVEN: a bool that records whether the key was there */
    const char *const *choices; /* ends with NULL */
    const brz_table *table;
    int refers_to; /* a brz_asset_kind or brz_reference_kind, or what `read` makes of it */
    /* For BRZ_CUSTOM: its reader, its JSON Schema, and what the reference calls it. */
    brz_field_reader *read;
    const char *schema, *called;
};

struct brz_table {
    const char *name; /* in the schema and the reference */
    const char *doc;
    size_t size;
    const brz_field *fields; /* ends with {0} */
    bool typed;              /* the first row is a BRZ_CHOICE that decides which others apply */
    brz_table_finisher *finish;
};

/* Rows read `{BRZ_KEY(range), BRZ_NUMBER, "10", "What it does.", .min = 0, ...}`, with BRZ_STRUCT
   defined as the struct's type. */
#define BRZ_KEY(member) #member, offsetof(BRZ_STRUCT, member)
#define BRZ_KEY_AS(key, member) key, offsetof(BRZ_STRUCT, member)
#define BRZ_GIVEN(member) .given = offsetof(BRZ_STRUCT, member) + 1
#define BRZ_CHOICES(...)                                                                           \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
#define BRZ_FILTER_CHOICES BRZ_CHOICES("nearest", "linear", "mipmap", "pixel")
#define BRZ_RANGE(low, high) .min = (low), .max = (high)
#define BRZ_AT_LEAST(low) BRZ_RANGE(low, BRZ_HUGE)
#define BRZ_KIND(type) (1u << (type))

/* What may vary: for a particle when it is born and as it lives, and for an object. */
#define BRZ_AT_BIRTH .forms = (BRZ_RANDOM | BRZ_CYCLE | BRZ_KEYS)
#define BRZ_OVER_LIFE_FORMS .forms = (BRZ_ANY_FORM | BRZ_SPEED_CURVE)
#define BRZ_OBJECT_FORMS .forms = (BRZ_RANDOM | BRZ_CURVE | BRZ_KEYS)

/* No number is larger, so that squares and products stay finite as floats. */
#define BRZ_HUGE 1e9

/* Rows leave out what they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#endif
