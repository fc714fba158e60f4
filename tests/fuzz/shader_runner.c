/* Random control flow, through the compiler and every instruction set's runner, against C. */
#include "shader_model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (compare_with_model(data, size) == DIFFERS)
        abort();
    return 0;
}
