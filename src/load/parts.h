/* A scene and the files that it includes, each read once and measured. A few small files that
   include one another many times can stand for more than any memory holds. */
#ifndef BRZ_LOAD_PARTS_H
#define BRZ_LOAD_PARTS_H

#include "base/index.h"
#include "base/sources.h"
#include "scene/reader.h"

typedef struct brz_part brz_part;

/* An object of the type "include". */
typedef struct brz_inclusion {
    cJSON *object;
    const char *where;
    brz_part *part;
} brz_inclusion;

struct brz_part {
    brz_reader reader;     /* for its file's name and for messages */
    const char *written;   /* that name as the includes give it */
    const brz_part *outer; /* the first to include it */
    cJSON *json;
    BRZ_ARRAY(brz_inclusion) inclusions;
    int copies; /* the inclusions of it */
    bool expanded;
    /* With all that it includes. */
    size_t objects, values, text_bytes;
    size_t key_bytes; /* that its formulas and curves will take */
    int depth;
};

/* Start from {sources}. */
typedef struct brz_parts {
    brz_sources *sources;
    brz_part scene;  /* its JSON stays the caller's */
    brz_index paths; /* numbers the list */
    BRZ_ARRAY(brz_part *) list;
} brz_parts;

/* Fails if the scene would be past a limit once expanded. Names the includes that have no name. */
bool brz_parts_read(brz_parts *all, const char *file, cJSON *scene, brz_error *error);
void brz_parts_free(brz_parts *all);

#endif
