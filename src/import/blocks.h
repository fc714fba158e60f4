/* What Minecraft's blocks look like, worked out from their names and properties. */
#ifndef BRZ_IMPORT_BLOCKS_H
#define BRZ_IMPORT_BLOCKS_H

#include "geometry/voxels.h"
#include "image/image.h"
#include "import/roots.h"

/* A "state" is a name and its properties, such as "oak_stairs[facing=east,half=top]". The
   closing bracket may be missing. */
bool brz_state_has(const char *state, const char *key, const char *value);

/* Whether the name, less its namespace, fits any of the patterns, which spaces part. */
bool brz_block_matches(const char *name, const char *patterns);

/* Forms are kinds of shape: stairs, fences and so on. A name's form is 0 if it is air. */
int brz_block_form(const char *name);

typedef struct brz_block_shape {
    unsigned cells; /* a bit for each solid cell; if there are none, `detail` is the shape */
    brz_detail detail;
} brz_block_shape;

brz_block_shape brz_block_shape_of(int form, const char *state);

/* The properties that change a block's surface, as bits. */
enum { BRZ_BLOCK_UPPER = 1, BRZ_BLOCK_SIDEWAYS = 2, BRZ_BLOCK_UNLIT = 4 };

unsigned brz_block_variant(const char *state);

enum {
    BRZ_LOOK_CLEAR = 1,  /* light passes */
    BRZ_LOOK_SHINY = 2,  /* has highlights */
    BRZ_LOOK_TINTED = 4, /* its texture is grey in a pack, for the game to colour */
    BRZ_LOOK_OWN = 8,    /* a pack's texture is laid out for a model that we do not have */
    BRZ_LOOK_UNKNOWN = 16,
};

typedef struct brz_face_look {
    uint32_t color;      /* 0xrrggbb: the average; 0 leaves the pattern its own colours */
    const char *pattern; /* a sketch or a built-in texture; NULL for a flat colour */
} brz_face_look;

typedef struct brz_block_look {
    brz_face_look side;
    unsigned flags;
    float emission;
    brz_face_look top; /* zeros if it is like the side */
} brz_block_look;

brz_block_look brz_block_look_of(const char *name, unsigned variant);

/* Keeps an 8-bit image's light and shade, about a new average colour. */
void brz_recolor(brz_image *image, uint32_t color);

/* Draws a look that has a pattern. */
bool brz_face_image(brz_face_look look, brz_image *image, brz_error *error);

enum { BRZ_SIDE_FACE, BRZ_TOP_FACE, BRZ_BOTTOM_FACE, BRZ_BLOCK_FACES };

/* A block's textures, from resource packs or the game's jar. Those that it lacks are left zeroed.
   Release the others' pixels even after a failure. */
bool brz_pack_images(brz_roots *roots, const char *name, unsigned variant,
                     const brz_block_look *look, brz_image images[BRZ_BLOCK_FACES],
                     brz_error *error);

#endif
