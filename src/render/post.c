#include "render/post.h"

#include "base/parallel.h"
#include "render/bloom.h"
#include "render/program_batch.h"
#include "render/tile.h"

#include <stdatomic.h>
#include <string.h>

enum { COLOR_PLANES = 4, DEPTH_PLANE = 4, PLANES = 5 };

typedef struct pass_job {
    const brz_frame *frame;
    brz_canvas *canvas;
    brz_picture picture;
    brz_machine **machines; /* one for each worker */
    _Atomic(const char *) endless_loop;
} pass_job;

bool brz_post_wanted(const brz_scene *scene)
{
    return scene->render.post.bloom || scene->render.post.passes.count;
}

bool brz_post_needs_depth(const brz_scene *scene)
{
    for (int i = 0; i < scene->render.post.passes.count; i++) {
        const brz_program *program = scene->render.post.passes.items[i].shader.fragment_program;
        if (program->samples_depth || brz_program_reads(program, BRZ_IN_SCENE_DEPTH, 1))
            return true;
    }
    return false;
}

static float *canvas_plane(const brz_canvas *canvas, int plane)
{
    return plane < 3              ? canvas->color[plane]
           : plane == DEPTH_PLANE ? canvas->depth
                                  : canvas->transmittance;
}

/* Past the picture's edge, a block repeats its last pixels, which derivatives may look at. */
static void read_block(const brz_picture *picture, int plane, int x, int y, float *block)
{
    int columns = BRZ_MIN(picture->width - x, BRZ_BLOCK);
    for (int row = 0; row < BRZ_BLOCK; row++, block += BRZ_BLOCK) {
        size_t start = (size_t)BRZ_MIN(y + row, picture->height - 1) * picture->stride + x;
        memcpy(block, picture->planes[plane] + start, BRZ_BLOCK * sizeof(float));
        for (int column = columns; column < BRZ_BLOCK; column++)
            block[column] = block[columns - 1];
    }
}

/* Pixels past the picture's edge are only neighbours, which must not keep a loop going. */
static void cover_block(int columns, int rows, float *coverage)
{
    for (int item = 0; item < BRZ_BLOCK_PIXELS; item++)
        coverage[item] = item % BRZ_BLOCK < columns && item / BRZ_BLOCK < rows;
}

static void run_strip(void *context, int strip, int worker)
{
    pass_job *job = context;
    const brz_canvas *canvas = job->canvas;
    brz_machine *machine = job->machines[worker];
    BRZ_ALIGNED float in[PLANES][BRZ_BLOCK_PIXELS] = {0}, out[COLOR_PLANES][BRZ_BLOCK_PIXELS],
                      coverage[BRZ_BLOCK_PIXELS];
    brz_program_batch batch;
    brz_program_batch_begin(&batch, job->frame, BRZ_BLOCK);
    batch.picture = &job->picture;
    batch.planes[BRZ_IN_COVERAGE] = coverage;
    batch.planes[BRZ_IN_SCENE_DEPTH] = in[DEPTH_PLANE];
    for (int plane = 0; plane < COLOR_PLANES; plane++)
        batch.planes[BRZ_IN_COLOR + plane] = in[plane], batch.outputs[plane] = out[plane];

    int y = strip * BRZ_BLOCK, rows = BRZ_MIN(canvas->height - y, BRZ_BLOCK);
    for (int x = 0; x < canvas->width && !job->endless_loop; x += BRZ_BLOCK) {
        for (int plane = 0; plane < PLANES; plane++) {
            brz_input input = plane == DEPTH_PLANE ? BRZ_IN_SCENE_DEPTH : BRZ_IN_COLOR + plane;
            if (job->picture.planes[plane] && brz_program_reads(machine->program, input, 1))
                read_block(&job->picture, plane, x, y, in[plane]);
        }
        if (x == 0 || canvas->width - x < BRZ_BLOCK)
            cover_block(canvas->width - x, rows, coverage);
        brz_program_batch_place(&batch, x, y, BRZ_BLOCK_PIXELS);
        const char *endless = BRZ_DISPATCH(brz_machine_run)(machine, &batch);
        if (endless)
            job->endless_loop = endless;
        for (int plane = 0;
             !endless && plane < machine->program->output_count && canvas_plane(canvas, plane);
             plane++)
            for (int row = 0; row < rows; row++)
                memcpy(canvas_plane(canvas, plane) + (size_t)(y + row) * canvas->stride + x,
                       out[plane] + row * BRZ_BLOCK, BRZ_BLOCK * sizeof(float));
    }
}

/* A pass that looks at other pixels reads a copy, since it writes in place. `copies` is kept from
   pass to pass. */
static brz_picture picture_for(const brz_program *program, const brz_canvas *canvas,
                               float *copies[COLOR_PLANES], brz_arena *scratch)
{
    brz_picture picture = {canvas->width, canvas->height, canvas->stride, {0}};
    size_t count = (size_t)canvas->stride * canvas->height;
    for (int plane = 0; plane < PLANES; plane++) {
        picture.planes[plane] = canvas_plane(canvas, plane);
        if (!program->samples_picture || plane == DEPTH_PLANE || !picture.planes[plane])
            continue;
        if (!copies[plane])
            copies[plane] = brz_arena_aligned(scratch, count + BRZ_MAX_LANES, sizeof(float));
        picture.planes[plane] = memcpy(copies[plane], picture.planes[plane], count * sizeof(float));
    }
    return picture;
}

bool brz_post_apply(const brz_frame *frame, brz_canvas *canvas, brz_arena *scratch,
                    brz_error *error)
{
    const brz_post_settings *post = &frame->scene->render.post;
    if (post->bloom)
        brz_bloom_apply(post->bloom, canvas, scratch);
    float *copies[COLOR_PLANES] = {0};
    for (int i = 0; i < post->passes.count; i++) {
        const brz_pass *pass = &post->passes.items[i];
        if (brz_number_at(&pass->weight, &(brz_moment){.time = frame->snapshot->time}) == 0)
            continue;
        const brz_program *program = pass->shader.fragment_program;
        pass_job job = {frame, canvas, picture_for(program, canvas, copies, scratch),
                        brz_arena_alloc(scratch, brz_worker_count(), sizeof *job.machines), NULL};
        for (int worker = 0; worker < brz_worker_count(); worker++)
            job.machines[worker] = brz_machine_create(program, scratch);
        brz_parallel_for((canvas->height + BRZ_BLOCK - 1) / BRZ_BLOCK, run_strip, &job);
        if (job.endless_loop)
            return brz_report_endless_loop(job.endless_loop, error);
    }
    return true;
}
