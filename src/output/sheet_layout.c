#include "output/sheet.h"

#include <math.h>

enum { CONTACT_GAP = 2 };

static int side_for(const brz_sheet_options *options, long used)
{
    long side = BRZ_MIN(used, 1L << 30), power = 1;
    while (power < side)
        power *= 2;
    return (int)(options->power_of_two ? power : side);
}

void brz_sheet_lay_grid(const brz_render_job *job, brz_sheet_cell *cells, int size[2])
{
    const brz_sheet_options *options = &job->batch->request.sheet;
    const int columns = options->grid[0];
    const int gap = options->contact && !options->padding ? CONTACT_GAP : options->padding;
    const int across = job->info.width + gap;
    const int down = job->info.height + gap + (options->contact ? brz_label_height(job) : 0);
    const int rows =
        options->contact ? ((int)job->listed.count + columns - 1) / columns : options->grid[1];
    for (int i = 0; cells && i < (int)job->listed.count; i++) {
        cells[i].x = i % columns * across;
        cells[i].y = i / columns * down;
    }
    size[0] = side_for(options, (long)columns * across - gap);
    size[1] = side_for(options, (long)rows * down - gap);
}

/* Tallest first; cells of one height keep their order. */
static int compare_heights(const void *first, const void *second)
{
    const brz_sheet_cell *a = *(brz_sheet_cell *const *)first,
                         *b = *(brz_sheet_cell *const *)second;
    return a->kept.height != b->kept.height ? b->kept.height - a->kept.height : (a > b) - (a < b);
}

/* Fills shelves of `width` from the top, and returns the sheet's area. */
static double shelve(const brz_sheet_options *options, brz_sheet_cell **cells, size_t count,
                     int width, int size[2])
{
    long x = 0, y = 0, right = 0, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        brz_sheet_cell *cell = cells[i];
        if (x > 0 && x + cell->kept.width > width) {
            x = 0;
            y = bottom + options->padding;
        }
        cell->x = (int)x;
        cell->y = (int)y;
        right = BRZ_MAX(right, x + cell->kept.width);
        bottom = BRZ_MAX(bottom, y + cell->kept.height);
        x += cell->kept.width + options->padding;
    }
    size[0] = side_for(options, right);
    size[1] = side_for(options, bottom);
    return (double)size[0] * size[1];
}

void brz_sheet_pack(const brz_render_job *job, brz_sheet_cell *cells, int size[2])
{
    const brz_sheet_options *options = &job->batch->request.sheet;
    const size_t count = job->listed.count;
    brz_sheet_cell **sorted = brz_alloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &cells[i];
    qsort(sorted, count, sizeof *sorted, compare_heights);

    /* The longest side counts as well as the area, since textures are limited by it. */
    int best_width = 0;
    double least_cost = INFINITY;
    for (int width = 4; width <= BRZ_MAX_IMAGE_SIDE; width += 4) {
        double area = shelve(options, sorted, count, width, size);
        double longest = BRZ_MAX(size[0], size[1]), cost = area + longest * longest / 4;
        if (cost < least_cost) {
            least_cost = cost;
            best_width = width;
        }
    }
    shelve(options, sorted, count, best_width, size);
    free(sorted);
}

bool brz_sheet_check_size(const int size[2], brz_error *error)
{
    return (size[0] <= BRZ_MAX_IMAGE_SIDE && size[1] <= BRZ_MAX_IMAGE_SIDE) ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "the sheet would be %dx%d, past the limit of %d pixels a side; make each cell "
                    "smaller with --size",
                    size[0], size[1], BRZ_MAX_IMAGE_SIDE);
}

/* From the first to the last. */
static void pick_evenly(brz_frames *frames, size_t count)
{
    const size_t last = frames->count - 1, gaps = count - 1;
    for (size_t i = 0; i < count; i++)
        frames->items[i] = frames->items[gaps ? (i * last + gaps / 2) / gaps : last / 2];
    frames->count = count;
}

bool brz_sheet_plan(brz_render_job *job, brz_error *error)
{
    const brz_sheet_options *options = &job->batch->request.sheet;
    const size_t cells = (size_t)options->grid[0] * options->grid[1], frames = job->listed.count;
    if (frames > cells && !options->contact)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "%zu frames do not fit the %zu cells of a %dx%d sheet; give a larger grid, "
                        "or fewer frames, as with --frames 0-%d:%zu",
                        frames, cells, options->grid[0], options->grid[1], job->info.frames - 1,
                        (job->info.frames + cells - 1) / cells);
    if (frames > cells)
        pick_evenly(&job->listed, cells);
    if (options->trim && !(job->info.transparent && job->batch->target.format->alpha))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "--trim needs a format with alpha and a transparent background; add --set "
                        "render.background=transparent");
    int size[2];
    brz_sheet_lay_grid(job, NULL, size);
    return brz_sheet_check_size(size, error);
}
