/* The keys that particles, trails and beams share. */
#ifndef BRZ_SCENE_PAINT_H
#define BRZ_SCENE_PAINT_H

#include "scene/fields.h"

enum { BRZ_MAX_SLOTS = 16, BRZ_CUSTOM_STREAMS = 4 };

typedef BRZ_ITEMS(brz_reference) brz_references;

/* One name or a list of them, of the kind that the row `refers_to`. */
brz_field_reader brz_read_references;
#define BRZ_REFERENCES(kind)                                                                       \
    .read = brz_read_references, .called = "name or names", .refers_to = (kind),                   \
    .schema = "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}"

typedef enum brz_space_kind { BRZ_WORLD_SPACE, BRZ_LOCAL_SPACE, BRZ_OBJECT_SPACE } brz_space_kind;

typedef struct brz_space {
    brz_space_kind kind;
    brz_reference object;
} brz_space;

brz_field_reader brz_read_space;
#define BRZ_SPACE_READER                                                                           \
    .read = brz_read_space, .called = "`world`, `local` or `{\"object\": name}`",                  \
    .schema = "{\"anyOf\": [{\"enum\": [\"world\", \"local\"]}, {\"type\": \"object\", "           \
              "\"required\": [\"object\"]}]}"

typedef struct brz_fixed_light {
    brz_value sky, block, color;
} brz_fixed_light;

typedef struct brz_flipbook {
    int tiles[2];
    brz_value frame, start_frame;
    float fps, cycles;
    bool random_row, blend;
} brz_flipbook;

typedef struct brz_custom_stream {
    brz_value components[4], color;
} brz_custom_stream;

typedef struct brz_paint_keys {
    brz_references materials;
    int layer;
    const brz_fixed_light *fixed_light; /* NULL for the world's ambient */
    const brz_flipbook *flipbook;
    BRZ_ITEMS(brz_custom_stream) custom_data;
} brz_paint_keys;

extern const brz_table brz_paint_table;

#endif
