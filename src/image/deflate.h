/* ISA-L's deflate, which is some twenty times as fast as zlib's. */
#ifndef BRZ_IMAGE_DEFLATE_H
#define BRZ_IMAGE_DEFLATE_H

#include "base/memory.h"

#include <stdint.h>

/* With this much more room than its input, deflating cannot fail. */
enum { BRZ_DEFLATE_SLACK = 1024 };

typedef enum brz_deflate_part {
    BRZ_ZLIB_STREAM, /* whole, with its header and checksum */
    BRZ_MORE_BLOCKS, /* they end on a byte and refer to nothing earlier, so parts can be joined */
    BRZ_LAST_BLOCKS,
} brz_deflate_part;

/* Working memory, for one thread at a time. */
typedef struct brz_deflater brz_deflater;

/* In the filtered rows of a lit picture, distant matches are chance and cost more than they save:
   looking only for runs makes it about a tenth smaller. */
brz_deflater *brz_deflater_create(brz_arena *arena, bool runs_only);

/* Returns the size written. The input is under 8 MB. */
size_t brz_deflate(brz_deflater *deflater, brz_deflate_part part, uint8_t *from, size_t size,
                   uint8_t *to);

#endif
