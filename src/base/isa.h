/* Kernels live in *.wide.c files, which are compiled once for each instruction set.

   Entered from plain code:
       BRZ_KERNEL_DECLARE(void, brz_blur, (float *row));      in a header
       void BRZ_KERNEL(brz_blur)(float *row) { ... }          in the kernel file
       BRZ_DISPATCH(brz_blur)(row);                           anywhere

   Called only by other kernels: put `#define brz_blur BRZ_KERNEL(brz_blur)` above an ordinary
   declaration. */
#ifndef BRZ_BASE_ISA_H
#define BRZ_BASE_ISA_H

typedef enum brz_isa { BRZ_ISA_BASELINE, BRZ_ISA_AVX2, BRZ_ISA_AVX512 } brz_isa;

/* The best that the processor has, or a lesser one named by the variable BRAZIER_ISA. */
extern brz_isa brz_active_isa;
extern const char *const brz_isa_names[3];

#define BRZ_JOIN_EXPANDED(name, isa) name##_##isa
#define BRZ_JOIN(name, isa) BRZ_JOIN_EXPANDED(name, isa)
#define BRZ_KERNEL(name) BRZ_JOIN(name, BRZ_ISA)

#define BRZ_KERNEL_DECLARE(result, name, parameters)                                               \
    result name##_baseline parameters;                                                             \
    result name##_avx2 parameters;                                                                 \
    result name##_avx512 parameters

#ifdef __x86_64__
#define BRZ_DISPATCH(name)                                                                         \
    (brz_active_isa == BRZ_ISA_AVX512 ? name##_avx512                                              \
     : brz_active_isa == BRZ_ISA_AVX2 ? name##_avx2                                                \
                                      : name##_baseline)
#else
#define BRZ_DISPATCH(name) name##_baseline
#endif

/* The widest vector, in floats. Arrays that kernels walk are padded to a multiple of it. */
enum { BRZ_MAX_LANES = 16 };
#define BRZ_PADDED(count) (((count) + BRZ_MAX_LANES - 1) / BRZ_MAX_LANES * BRZ_MAX_LANES)
#define BRZ_ALIGNED _Alignas(64)

#endif
