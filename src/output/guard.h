/* Keeps a batch from harming files that are there already. */
#ifndef BRZ_OUTPUT_GUARD_H
#define BRZ_OUTPUT_GUARD_H

#include "output/batch.h"

/* Every file that any job read, whatever name it goes by. Free `items`. */
typedef BRZ_ARRAY(const brz_input_file *) brz_input_set;

brz_input_set brz_inputs_gather(const brz_batch *batch);

/* Fails if the job would replace an input, a file in the atlas's place or someone else's frames in
   the default folder, or if it cannot write where it is meant to. */
bool brz_guard_outputs(const brz_render_job *job, const brz_input_set *inputs, brz_error *error);

/* Warns of frames that an earlier run left beside this one's, or deletes them if asked to. */
bool brz_sweep_leftovers(const brz_render_job *job, const brz_input_set *inputs, brz_error *error);

#endif
