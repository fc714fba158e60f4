/* Photon's number functions, colours and expressions, as scene values. Each result is new JSON. */
#ifndef BRZ_IMPORT_PHOTON_VALUES_H
#define BRZ_IMPORT_PHOTON_VALUES_H

#include "import/compose.h"
#include "import/photon/importer.h"

/* What a function's input runs over: our `form`, from `origin` for a length of `span`. */
typedef struct fx_input {
    const char *form;
    double origin, span;
} fx_input;

#define FX_LIFE ((fx_input){"curve", 0, 1})
#define FX_CYCLE ((fx_input){"cycle", 0, 1})
#define FX_FROM_HEAD ((fx_input){"along", 0, 1})
#define FX_FROM_TAIL ((fx_input){"along", 1, -1})
#define FX_TIME ((fx_input){"keys", 0, 1.0 / FX_TICKS})

/* values.c. The timeline's keys for a setting take its place. `otherwise` is in Photon's unit,
   and `scale` turns that into ours. */

cJSON *brz_fx_value(fx_node node, const char *key, double otherwise, double scale, fx_input input);
/* Three functions that share one random draw. */
cJSON *brz_fx_triple(fx_node node, const char *key, double otherwise, double scale, fx_input input);
/* Plain numbers. */
cJSON *brz_fx_vector(fx_node node, const char *key, int count, double otherwise);
/* A list of Bézier segments, whose levels become `low` + `rise` × level. */
cJSON *brz_fx_curve(fx_node segments, double low, double rise, fx_input input);

/* These take over their arguments, and leave out what changes nothing. */
cJSON *brz_fx_between(cJSON *a, cJSON *b); /* at random */
cJSON *brz_fx_product(cJSON *a, cJSON *b);
cJSON *brz_fx_sum(cJSON *a, cJSON *b);
cJSON *brz_fx_xyz(cJSON *x, cJSON *y, cJSON *z);
/* Passes each of a value's levels through `convert`. */
cJSON *brz_fx_convert(cJSON *value, double (*convert)(double));

/* Whether it is that constant, in every component. */
bool brz_fx_is(const cJSON *value, double number);
double brz_fx_greatest(cJSON *value);

/* colors.c. `channels` is 3 or 4; `otherwise` is a level of grey. */

cJSON *brz_fx_color(fx_node node, const char *key, double otherwise, int channels, fx_input input);
cJSON *brz_fx_gradient(fx_node gradient, int channels, fx_input input);
/* Multiplies the intensity in. An absent colour leaves `rgba` as it is. */
void brz_fx_hdr_color(fx_node color, double rgba[4]);

/* expressions.c. `time` is what Photon's t stands for. NULL if it cannot be understood. */
const char *brz_fx_formula(fx_node node, const char *key, const char *time);

/* timeline.c. The animated property for this setting, or a node with no tag. */
fx_node brz_fx_cue(fx_node setting);
cJSON *brz_fx_keys(fx_node cue, int channel, double scale);

#endif
