#include "render/bins.h"

#include "base/parallel.h"

enum { LEAST_SHARE = 8192, ORDER_BITS = 17, LAYER_SHIFT = ORDER_BITS + 32 };
_Static_assert(BRZ_MAX_OBJECTS < 1 << ORDER_BITS, "an object's number fits in a sort key");

static void add_group(brz_bins *bins, const brz_particles *particles)
{
    const brz_style *style = &particles->style;
    const brz_material *material = style->material;
    brz_sprite_group *group = BRZ_PUSH(&bins->groups);
    *group = (brz_sprite_group){
        .particles = particles,
        .texture = material->texture.data,
        .filter = material->filter,
        .additive = material->blend == BRZ_BLEND_ADDITIVE,
        .one_cell = style->flipbook[0] * style->flipbook[1] == 1,
        .paint = brz_paint_make(bins->frame, material),
        .first = bins->count,
    };
    group->plain = group->one_cell && group->paint.soft == 0 && !group->paint.fog &&
                   group->filter != BRZ_FILTER_NEAREST && group->filter != BRZ_FILTER_PIXEL;
    bins->ordered |= !group->additive;
    bins->count += BRZ_PADDED(particles->count);
}

static void place_sprites(const brz_bins *bins, int first, int last, brz_bin_share *share)
{
    BRZ_RESERVE(&share->shown, last - first + BRZ_MAX_LANES);
    int32_t *shown = share->shown.items;
    for (size_t i = 0; i < bins->groups.count && bins->groups.items[i].first < last; i++) {
        const brz_sprite_group *group = &bins->groups.items[i];
        int from = BRZ_MAX(first - group->first, 0),
            to = BRZ_MIN(last - group->first, group->particles->count);
        if (from < to)
            shown += BRZ_DISPATCH(brz_project_sprites)(bins, (int)i, from, to, shown);
    }
    for (int i = BRZ_MAX(first, bins->first_piece); i < last; i++) {
        const brz_piece_place *place = &bins->places[i - bins->first_piece];
        bins->sprites[i] = (brz_sprite){
            .left = place->left, .top = place->top, .right = place->right, .bottom = place->bottom};
        *shown++ = i;
    }
    share->shown.count = shown - share->shown.items;
}

/* Counts the sprite in each tile that it touches or, given `entries`, enters it there. */
static inline void visit_tiles(const brz_bins *bins, int32_t index, int32_t *cursors,
                               int32_t *entries)
{
    const brz_sprite *sprite = &bins->sprites[index];
    unsigned across = bins->frame->view.tiles_across;
    for (unsigned row = (unsigned)sprite->top / BRZ_TILE; row <= (sprite->bottom - 1u) / BRZ_TILE;
         row++) {
        for (unsigned column = (unsigned)sprite->left / BRZ_TILE;
             column <= (sprite->right - 1u) / BRZ_TILE; column++) {
            int32_t at = cursors[row * across + column]++;
            if (entries)
                entries[at] = index;
        }
    }
}

static void bin_share(void *context, int index, int worker)
{
    (void)worker;
    brz_bins *bins = context;
    brz_bin_share *share = &bins->shares[index];
    int first = index * bins->share_size,
        tiles = bins->frame->view.tiles_across * bins->frame->view.tiles_down;
    place_sprites(bins, first, BRZ_MIN(first + bins->share_size, bins->count), share);
    /* A counting sort. The counts lie two places on, so that filling leaves each start in place. */
    BRZ_RESERVE(&share->starts, tiles + 2);
    int32_t *starts = memset(share->starts.items, 0, (tiles + 2) * sizeof *starts);
    for (size_t i = 0; i < share->shown.count; i++)
        visit_tiles(bins, share->shown.items[i], starts + 2, NULL);
    for (int tile = 0; tile < tiles; tile++)
        if (__builtin_add_overflow(starts[tile + 2], starts[tile + 1], &starts[tile + 2]))
            brz_out_of_memory();
    BRZ_RESERVE(&share->entries, starts[tiles + 1] + 1);
    for (size_t i = 0; i < share->shown.count; i++)
        visit_tiles(bins, share->shown.items[i], starts + 1, share->entries.items);
}

void brz_bins_fill(brz_bins *bins, const brz_frame *frame, brz_piece_list pieces)
{
    const brz_snapshot *snapshot = frame->snapshot;
    bins->frame = frame;
    bins->groups.count = 0;
    bins->count = 0;
    bins->ordered = pieces.count > 0;
    for (size_t i = 0; frame->blends && i < snapshot->particles.count; i++)
        if (snapshot->particles.items[i].count &&
            brz_drawn_as_sprites(frame, &snapshot->particles.items[i]))
            add_group(bins, &snapshot->particles.items[i]);
    bins->first_piece = bins->count;
    bins->places = pieces.places;
    bins->count += pieces.count;
    if (bins->count > bins->capacity) {
        free(bins->sprites);
        bins->capacity = bins->count + bins->count / 4;
        bins->sprites = brz_alloc_aligned(bins->capacity, sizeof(brz_sprite));
    }
    bins->share_size = BRZ_MAX(BRZ_PADDED(bins->count / BRZ_MOST_SHARES + 1), LEAST_SHARE);
    bins->share_count = (bins->count + bins->share_size - 1) / bins->share_size;
    brz_parallel_for(bins->share_count, bin_share, bins);
}

/* By layer, then far to near, then by object. The sort is stable, which gives birth order. */
static uint64_t sort_key(int layer, float depth, uint32_t order)
{
    return (uint64_t)(layer - INT16_MIN / 2) << LAYER_SHIFT |
           (uint64_t)~brz_float_order(depth) << ORDER_BITS | order;
}

bool brz_bins_list(const brz_bins *bins, int tile, brz_draw_list *list)
{
    size_t count = 0;
    for (int i = 0; i < bins->share_count; i++)
        count += bins->shares[i].starts.items[tile + 1] - bins->shares[i].starts.items[tile];
    BRZ_RESERVE(list, 2 * count + 1); /* the second half is the sort's */
    list->count = 0;
    for (const brz_bin_share *share = bins->shares; share < bins->shares + bins->share_count;
         share++)
        for (int i = share->starts.items[tile]; i < share->starts.items[tile + 1]; i++)
            list->items[list->count++].index = share->entries.items[i];
    bool pieces_dim = false, sprites_dim = false;
    for (size_t i = 0; bins->ordered && i < count; i++) {
        int index = list->items[i].index;
        const brz_sprite *sprite = &bins->sprites[index];
        if (index >= bins->first_piece) {
            const brz_piece_place *place = &bins->places[index - bins->first_piece];
            list->items[i].key = sort_key(place->layer, place->depth, place->order);
            pieces_dim |= !place->additive;
            __builtin_prefetch(place->data);
        } else {
            const brz_sprite_group *group = &bins->groups.items[sprite->group];
            list->items[i].key = sort_key(group->particles->style.layer, sprite->depth,
                                          group->particles->style.order);
            sprites_dim |= !group->additive;
        }
    }
    if (!pieces_dim && !sprites_dim)
        return false;
    brz_sort(list->items, list->items + count, (int)count);
    /* A piece is sorted by one depth, and has many. */
    return pieces_dim ||
           list->items[0].key >> LAYER_SHIFT != list->items[count - 1].key >> LAYER_SHIFT;
}

void brz_bins_free(brz_bins *bins)
{
    free(bins->groups.items);
    free(bins->sprites);
    for (int i = 0; i < BRZ_MOST_SHARES; i++) {
        free(bins->shares[i].shown.items);
        free(bins->shares[i].starts.items);
        free(bins->shares[i].entries.items);
    }
}
