#include "base/isa.h"

#include <stdlib.h>
#include <string.h>

brz_isa brz_active_isa;
const char *const brz_isa_names[3] = {"baseline", "avx2", "avx512"};

static brz_isa best_isa(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return BRZ_ISA_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return BRZ_ISA_AVX2;
#endif
    return BRZ_ISA_BASELINE;
}

__attribute__((constructor)) static void choose_isa(void)
{
    const char *wanted = getenv("BRAZIER_ISA");
    brz_active_isa = best_isa();
    for (brz_isa isa = BRZ_ISA_BASELINE; wanted && isa < brz_active_isa; isa++)
        if (strcmp(wanted, brz_isa_names[isa]) == 0)
            brz_active_isa = isa;
}
