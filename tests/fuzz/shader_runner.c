/* Random control flow, through the compiler and every instruction set's runner, against C. */
#include "shader_model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Loops multiply through calls, and a fuzzer would spend all its time on the few that take seconds.
   test_shader_flow.c has those. */
enum { MOST_WEIGHT = 200 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (compare_with_model(data, size, MOST_WEIGHT) == DIFFERS)
        abort();
    return 0;
}
