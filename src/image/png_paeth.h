/* PNG's Paeth predictor, for the kernels of the encoder and the decoder. */
#ifndef BRZ_IMAGE_PNG_PAETH_H
#define BRZ_IMAGE_PNG_PAETH_H

#include "base/wide.h"

typedef uint8_t wbyte __attribute__((vector_size(sizeof(wint))));

static inline wbyte pick(wbyte mask, wbyte yes, wbyte no)
{
    return (mask & yes) | (~mask & no);
}

/* Paeth's choice without leaving bytes: the corner wins only in the middle third between the
   other two, and otherwise the one farther from it does. */
static inline wbyte paeth(wbyte left, wbyte up, wbyte corner)
{
    wbyte low = pick((wbyte)(left < up), left, up), high = left ^ up ^ low;
    wbyte below = (corner - low) & (wbyte)(low < corner);
    wbyte above = (high - corner) & (wbyte)(corner < high);
    return pick((wbyte)(below <= above >> 1), high,
                pick((wbyte)(above <= below >> 1), low, corner));
}

#endif
