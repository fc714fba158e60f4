#include "base/stopwatch.h"
#include "output/sheet.h"
#include "output/writer.h"

#include <string.h>

typedef struct sheet {
    brz_sheet_cell *cells;
    brz_image image; /* a grid is filled as frames come; a trimmed sheet is made at the end */
} sheet;

static char *pixel_at(const brz_image *image, int x, int y)
{
    return (char *)image->pixels + ((size_t)y * image->width + x) * brz_pixel_size(image->format);
}

static void copy_box(const brz_image *to, int x, int y, const brz_image *from, brz_sprite_box box)
{
    for (int row = 0; row < box.height; row++)
        memcpy(pixel_at(to, x, y + row), pixel_at(from, box.x, box.y + row),
               box.width * brz_pixel_size(from->format));
}

/* An opaque background or a world fills the cell to its edges by design. */
static bool shows_effect_alone(const brz_render_job *job)
{
    return !job->batch->request.sheet.contact && job->info.transparent &&
           !job->scene->world.voxels.size[0];
}

/* The box around the pixels that are not blank, which is empty if all are. In an opaque frame,
   blank is the colour of its corner. */
static brz_sprite_box find_effect(const brz_render_job *job, const brz_image *image)
{
    static const char clear[16];
    const bool opaque = brz_job_is_opaque(job);
    const bool by_alpha = !opaque && image->format != BRZ_RGBA32F &&
                          job->scene->render.output.alpha == BRZ_STRAIGHT_ALPHA;
    const size_t size = brz_pixel_size(image->format), skipped = by_alpha ? size / 4 * 3 : 0;
    const char *blank = opaque ? image->pixels : clear;
    int left = image->width, right = 0, top = image->height, bottom = 0;
    for (int y = 0; y < image->height; y++) {
        const char *row = pixel_at(image, 0, y) + skipped;
        int first = 0, end = image->width;
        while (first < end && memcmp(row + first * size, blank, size - skipped) == 0)
            first++;
        if (first == end)
            continue;
        while (end > right && memcmp(row + (end - 1) * size, blank, size - skipped) == 0)
            end--;
        left = BRZ_MIN(left, first);
        right = BRZ_MAX(right, end);
        top = BRZ_MIN(top, y);
        bottom = y + 1;
    }
    return bottom ? (brz_sprite_box){left, top, right - left, bottom - top} : (brz_sprite_box){0};
}

static void allocate_sheet(const brz_render_job *job, brz_image *image, const int size[2])
{
    const brz_pixel_format format = job->batch->target.format->pixels;
    const size_t count = (size_t)size[0] * size[1];
    *image = (brz_image){size[0], size[1], format, brz_alloc(count, brz_pixel_size(format))};
    if (job->batch->request.sheet.contact)
        memset(image->pixels, 40, brz_image_size(image));
}

static bool open_sheet(brz_writer *writer, brz_error *error)
{
    (void)error;
    sheet *page = writer->state;
    page->cells = brz_alloc(writer->job->frames.count, sizeof *page->cells);
    if (!writer->job->batch->request.sheet.trim) {
        int size[2];
        brz_sheet_lay_grid(writer->job, page->cells, size);
        allocate_sheet(writer->job, &page->image, size);
    }
    return true;
}

static bool take_frame(const brz_writer *writer, const brz_finished_frame *frame, brz_error *error)
{
    (void)error;
    const brz_render_job *job = writer->job;
    const brz_sheet_options *options = &job->batch->request.sheet;
    const sheet *page = writer->state;
    const brz_image *image = frame->image;
    brz_sheet_cell *cell = &page->cells[frame->index];
    const brz_sprite_box effect =
        options->trim || shows_effect_alone(job) ? find_effect(job, image) : (brz_sprite_box){0};
    cell->touches_edge = shows_effect_alone(job) && effect.width &&
                         (effect.x == 0 || effect.x + effect.width == image->width ||
                          effect.y == 0 || effect.y + effect.height == image->height);
    if (options->trim) {
        cell->kept = effect.width ? effect : (brz_sprite_box){0, 0, 1, 1};
        brz_image kept = brz_image_alloc(cell->kept.width, cell->kept.height, image->format);
        copy_box(&kept, 0, 0, image, cell->kept);
        cell->pixels = kept.pixels;
        return true;
    }
    cell->kept = (brz_sprite_box){0, 0, image->width, image->height};
    copy_box(&page->image, cell->x, cell->y, image, cell->kept);
    if (options->contact)
        brz_label_draw(
            &page->image,
            (brz_sprite_box){cell->x, cell->y + image->height, image->width, brz_label_height(job)},
            job->frames.items[frame->index]);
    return true;
}

static bool pack_trimmed(const brz_render_job *job, sheet *page, brz_error *error)
{
    int size[2];
    brz_sheet_pack(job, page->cells, size);
    if (!brz_sheet_check_size(size, error))
        return brz_fail_within(error, "%s", job->path.before);
    allocate_sheet(job, &page->image, size);
    for (size_t i = 0; i < job->frames.count; i++) {
        const brz_sheet_cell *cell = &page->cells[i];
        brz_image kept = {cell->kept.width, cell->kept.height, page->image.format, cell->pixels};
        copy_box(&page->image, cell->x, cell->y, &kept,
                 (brz_sprite_box){0, 0, kept.width, kept.height});
    }
    return true;
}

static void warn_of_edges(const brz_render_job *job, const brz_sheet_cell *cells)
{
    brz_frames touching = {0};
    for (size_t i = 0; i < job->frames.count; i++)
        if (cells[i].touches_edge)
            *BRZ_PUSH(&touching) = job->frames.items[i];
    brz_arena arena = {0};
    if (touching.count)
        brz_job_warn(
            job,
            "%s: the effect touches the edge of its cell in frame%s %.200s; move the camera "
            "back or widen its view",
            job->path.before, touching.count > 1 ? "s" : "",
            brz_frames_describe(&arena, &touching));
    brz_arena_free(&arena);
    free(touching.items);
}

static bool stage_file(brz_atomic *file, const char *path, const void *bytes, size_t size,
                       brz_error *error)
{
    return brz_atomic_open(file, path, error) && brz_atomic_append(file, bytes, size, error) &&
           brz_atomic_flush(file, error);
}

/* Both are written before either is renamed, so a full disk cannot part a sheet from its atlas. */
static bool write_files(const brz_render_job *job, const sheet *page, const brz_buffer *picture,
                        brz_error *error)
{
    brz_time_stage(BRZ_TIME_WRITE);
    brz_atomic files[2] = {0};
    bool written = stage_file(&files[0], job->path.before, picture->items, picture->count, error);
    if (written && job->atlas) {
        char *text =
            brz_atlas_print(job, page->cells, (int[]){page->image.width, page->image.height});
        written = stage_file(&files[1], job->atlas, text, strlen(text), error);
        cJSON_free(text);
    }
    for (int i = 0; i < BRZ_COUNT(files); i++) {
        written = written && (!files[i].stream || brz_atomic_commit(&files[i], error));
        brz_atomic_discard(&files[i]);
    }
    return written;
}

static bool finish_sheet(brz_writer *writer, brz_error *error)
{
    const brz_render_job *job = writer->job;
    sheet *page = writer->state;
    brz_time_stage(BRZ_TIME_ENCODE);
    if (job->batch->request.sheet.trim && !pack_trimmed(job, page, error))
        return false;
    warn_of_edges(job, page->cells);
    brz_encoder encoder = {0};
    brz_stamp stamp = brz_job_stamp(job, job->frames.items[0]);
    bool written = brz_encode_stamped(&encoder, job->batch->target.format, &page->image,
                                      brz_job_encoding(job), &stamp, error) &&
                   write_files(job, page, &encoder.file, error);
    brz_encoder_free(&encoder);
    return written;
}

static void release_sheet(brz_writer *writer)
{
    const sheet *page = writer->state;
    for (size_t i = 0; page->cells && i < writer->job->frames.count; i++)
        free(page->cells[i].pixels);
    free(page->cells);
    free(page->image.pixels);
}

const brz_writer_type brz_sheet_writer = {sizeof(sheet), .open = open_sheet, .encode = take_frame,
                                          .finish = finish_sheet, .release = release_sheet};
