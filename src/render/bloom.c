#include "render/bloom.h"

void brz_bloom_apply(const brz_bloom *bloom, brz_canvas *canvas, brz_arena *scratch)
{
    (void)bloom, (void)canvas, (void)scratch;
}
