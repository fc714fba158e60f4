/* What the parts of the Photon importer share: a cursor over the file that remembers what has been
   understood, the list of losses, and the files that go with the scene. */
#ifndef BRZ_IMPORT_PHOTON_IMPORTER_H
#define BRZ_IMPORT_PHOTON_IMPORTER_H

#include "base/index.h"
#include "import/nbt.h"
#include "import/photon.h"
#include "import/roots.h"
#include "scene/json.h"

#include <string.h>

enum { FX_TICKS = 20 }; /* a second */

typedef struct fx_loss {
    const char *owners; /* "a, b: ", or "" */
    const char *text;
} fx_loss;

typedef struct fx_importer {
    brz_roots roots;
    const char *file;   /* the input */
    const char *scene;  /* the file that the result stands for */
    const char *folder; /* of its assets, beside it */
    cJSON *materials;
    BRZ_ARRAY(fx_loss) losses;
    BRZ_ARRAY(struct fx_resource *) resources; /* the assets read so far */
    size_t resource_bytes;                     /* their sizes, and those that they unpack to */
    brz_index names;                           /* of the objects made so far */
    BRZ_ARRAY(struct fx_effect *) effects;     /* the input's, then those that they start */
    int objects;                               /* in all of them */
    brz_effect_traits *traits;
    brz_arena arena;
    brz_error *error;
    bool failed; /* work goes on, but its result is not used */
} fx_importer;

/* A place in a file. `tag` may be NULL: every reader has a default. */
typedef struct fx_node {
    fx_importer *importer;
    const brz_nbt *tag;
    const char *owner;              /* the object's name, for messages */
    const char *path;               /* below its "config", as the timeline names settings */
    const struct fx_object *object; /* the owner, or NULL */
} fx_node;

#define fx_printf(node, ...) brz_arena_printf(&(node).importer->arena, __VA_ARGS__)
#define fx_fail(importer, ...)                                                                     \
    ((importer)->failed ? (void)0 : brz_error_set((importer)->error, BRZ_BAD_INPUT, __VA_ARGS__),  \
     (void)((importer)->failed = true))

static inline bool fx_same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* nodes.c. `key` may hold dots, or be "" for the node itself. */

fx_node brz_fx_at(fx_node node, const char *key);
/* Lists are plain, or wrapped as {uid, payload}. */
int brz_fx_count(fx_node list);
fx_node brz_fx_item(fx_node list, int index);
/* Whether the group is there and switched on. */
bool brz_fx_module(fx_node node, const char *key, fx_node *module);
double brz_fx_number(fx_node node, const char *key, double otherwise);
const char *brz_fx_text(fx_node node, const char *key, const char *otherwise);
/* Translates an enum by `pairs`, "Theirs=ours Other=other", whose first is the default. */
const char *brz_fx_choice(fx_node node, const char *key, const char *pairs);
/* `keys`, between spaces, change no picture. "key=value" does so only with that value. */
void brz_fx_ignore(fx_node node, const char *keys);
/* Lists what nothing has read below `node`, unless it is zero, empty or switched off. */
void brz_fx_list_unread(fx_node node);

/* Adds to the list of what was replaced or left out. */
void brz_fx_lose(fx_node node, const char *format, ...) BRZ_PRINTF(2);

/* files.c */

/* An asset's bytes, which last as long as the importer. `data` is NULL if it is absent. */
brz_bytes brz_fx_read(fx_importer *importer, const char *name);
brz_bytes brz_fx_read_text(fx_importer *importer, const char *name);
/* `name`, or if that is absent, an asset with the same file name: mods often move them. */
const char *brz_fx_locate(fx_node node, const char *name);
/* NULL if absent or broken; else release with cJSON_Delete. */
cJSON *brz_fx_read_json(fx_node node, const char *name);
/* The root of an NBT asset, or NULL. */
const brz_nbt *brz_fx_read_nbt(fx_node node, const char *name);
/* Follows a "resourcePath". The result has no tag if it is absent, or if it is one of Photon's
   own: then `*built_in` is set. `*name` is for messages. */
fx_node brz_fx_follow(fx_node reference, const char **name, bool *built_in);
/* Makes `data` a file of the scene, and gives the path by which the scene names it. */
const char *brz_fx_provide(fx_importer *importer, const char *name, const void *data, size_t size);
/* "ns/folder/Fire Sheet.material.nbt" gives "fire_sheet". */
const char *brz_fx_plain_name(fx_node node, const char *path);
void brz_fx_free_resources(fx_importer *importer);

#endif
