#include "render/paint_shader_workers.h"

#include "base/parallel.h"
#include "render/paint.h"

#include <string.h>

_Static_assert((int)BRZ_BATCH == BRZ_PROGRAM_BATCH, "fragments are a program's planes");
_Static_assert(BRZ_IN_CUSTOM + BRZ_CUSTOM_DATA == BRZ_IN_POSITION, "programs see all custom data");

brz_shaders *brz_shaders_create(void)
{
    return brz_alloc(1, sizeof(brz_shaders));
}

static void free_workers(brz_shaders *shaders)
{
    for (int i = 0; i < shaders->worker_count; i++)
        brz_arena_free(&shaders->workers[i].arena);
    free(shaders->workers);
}

void brz_shaders_free(brz_shaders *shaders)
{
    if (!shaders)
        return;
    free_workers(shaders);
    free(shaders->vertices.items);
    free(shaders->varyings.items);
    free(shaders);
}

void brz_shaders_begin(brz_shaders *shaders, const brz_frame *frame)
{
    shaders->frame = frame;
    shaders->vertices.count = shaders->varyings.count = 0;
    shaders->endless_loop = NULL;
    bool needed = false;
    for (int i = 0; i < frame->scene->materials.count; i++)
        needed |= brz_runs_program(&frame->scene->materials.items[i]);
    if (needed && shaders->worker_count < brz_worker_count()) {
        free_workers(shaders);
        shaders->worker_count = brz_worker_count();
        shaders->workers = brz_alloc_aligned(shaders->worker_count, sizeof *shaders->workers);
        memset(shaders->workers, 0, shaders->worker_count * sizeof *shaders->workers);
    }
    for (int i = 0; i < shaders->worker_count; i++)
        shaders->workers[i].machines = NULL;
}

bool brz_report_endless_loop(const char *place, brz_error *error)
{
    return brz_fail(
        error, BRZ_BAD_INPUT,
        "%s: this loop was stopped after %d operations for one pixel; make it end sooner", place,
        BRZ_MAX_STEPS);
}

bool brz_shaders_succeeded(const brz_shaders *shaders, brz_error *error)
{
    const char *place = shaders->endless_loop;
    return !place || brz_report_endless_loop(place, error);
}

void brz_batch_begin(brz_batch *batch, const brz_frame *frame)
{
    const brz_camera *camera = &frame->view.camera;
    const brz_settings *render = &frame->scene->render;
    *batch = (brz_batch){.moment = {.time = frame->snapshot->time,
                                    .period = render->loop ? render->frames / render->fps : 0}};
    const vec3s vectors[] = {camera->eye, camera->right, camera->up, camera->forward};
    for (int i = 0; i < BRZ_COUNT(vectors); i++)
        memcpy(batch->values + BRZ_IN_EYE + 3 * i, vectors[i].raw, sizeof vectors[i].raw);
    batch->values[BRZ_IN_TIME] = (float)frame->snapshot->time;
    batch->values[BRZ_IN_SIZE] = (float)frame->view.width;
    batch->values[BRZ_IN_SIZE + 1] = (float)frame->view.height;
    batch->values[BRZ_IN_HALF_HEIGHT] = camera->half_height;
    batch->values[BRZ_IN_NEAR] = camera->near;
    batch->values[BRZ_IN_FAR] = camera->far;
}

#define TIMES4(step, at) step(at), step((at) + 1), step((at) + 2), step((at) + 3)
#define TIMES16(step, at)                                                                          \
    TIMES4(step, at), TIMES4(step, (at) + 4), TIMES4(step, (at) + 8), TIMES4(step, (at) + 12)
#define TIMES64(step, at)                                                                          \
    TIMES16(step, at), TIMES16(step, (at) + 16), TIMES16(step, (at) + 32), TIMES16(step, (at) + 48)
#define EACH_ITEM(step)                                                                            \
    {                                                                                              \
        TIMES64(step, 0), TIMES64(step, 64), TIMES64(step, 128), TIMES64(step, 192)                \
    }
#define COLUMN_OF_8(item) ((item)&7)
#define ROW_OF_8(item) ((item) >> 3)
#define COLUMN_OF_16(item) ((item)&15)
#define ROW_OF_16(item) ((item) >> 4)

void brz_batch_place(brz_batch *batch, int x, int y, int pitch, int count)
{
    static BRZ_ALIGNED const float offsets[2][2][BRZ_BATCH] = {
        {EACH_ITEM(COLUMN_OF_8), EACH_ITEM(ROW_OF_8)},
        {EACH_ITEM(COLUMN_OF_16), EACH_ITEM(ROW_OF_16)}};
    batch->pitch = pitch;
    batch->count = count;
    batch->values[BRZ_IN_CORNER] = (float)x;
    batch->values[BRZ_IN_CORNER + 1] = (float)y;
    for (int axis = 0; axis < 2; axis++)
        batch->planes[BRZ_IN_OFFSET + axis] = offsets[pitch == 16][axis];
}

brz_machine *brz_shader_machine(brz_shaders *shaders, int worker, const brz_style *style,
                                bool vertex)
{
    const brz_scene *scene = shaders->frame->scene;
    brz_shader_worker *own = &shaders->workers[worker];
    if (!own->machines) {
        brz_arena_reset(&own->arena);
        own->machines =
            brz_arena_alloc(&own->arena, scene->materials.count, 2 * sizeof *own->machines);
        brz_batch_begin(&own->batch, shaders->frame);
    }
    float *values = own->batch.values;
    values[BRZ_IN_FLIPBOOK] = (float)style->flipbook[0];
    values[BRZ_IN_FLIPBOOK + 1] = (float)style->flipbook[1];
    values[BRZ_IN_EMITTER_LIFE] = style->emitter_life;
    values[BRZ_IN_EMITTER_AGE] = style->emitter_age;
    memcpy(values + BRZ_IN_EMITTER_POSITION, &style->emitter_position, sizeof(vec3s));
    memcpy(values + BRZ_IN_EMITTER_VELOCITY, &style->emitter_velocity, sizeof(vec3s));

    const brz_shader_material *keys = &style->material->shader;
    brz_machine **machine = &own->machines[2 * (style->material - scene->materials.items) + vertex];
    if (!*machine)
        *machine =
            brz_machine_create(vertex ? keys->vertex_program : keys->fragment_program, &own->arena);
    return *machine;
}

bool brz_has_vertex_stage(const brz_material *material)
{
    return material->shader.vertex_program;
}

/* A vertex's numbers, in the order of brz_input from BRZ_IN_FIXED_LIGHT on. */
static void spread_vertex(const brz_shader_vertex *v, float (*planes)[BRZ_BATCH], int item)
{
    const struct {
        const float *numbers;
        int count;
    } members[] = {{v->fixed_light.raw, 3},
                   {v->centre.raw, 3},
                   {v->velocity.raw, 3},
                   {&v->frame, 1},
                   {&v->age, 1},
                   {&v->life, 1},
                   {&v->random, 1},
                   {v->custom, BRZ_CUSTOM_DATA},
                   {v->position.raw, 3},
                   {v->normal.raw, 3},
                   {v->uv, 2},
                   {v->color, 4}};
    for (int m = 0; m < BRZ_COUNT(members); m++)
        for (int i = 0; i < members[m].count; i++)
            (*planes++)[item] = members[m].numbers[i];
}

uint32_t brz_shade_vertices(brz_shaders *shaders, const brz_style *style,
                            brz_shader_vertex *vertices, int count)
{
    enum { INPUTS = BRZ_IN_COVERAGE - BRZ_IN_FIXED_LIGHT };
    BRZ_ALIGNED float inputs[INPUTS][BRZ_BATCH] = {0}, outputs[BRZ_MAX_OUTPUTS][BRZ_BATCH];
    brz_machine *machine = brz_shader_machine(shaders, 0, style, true);
    brz_batch batch = shaders->workers[0].batch;
    batch.planes[BRZ_IN_COVERAGE] = NULL;
    for (int i = 0; i < INPUTS; i++)
        batch.planes[BRZ_IN_FIXED_LIGHT + i] = inputs[i];
    for (int i = 0; i < BRZ_MAX_OUTPUTS; i++)
        batch.outputs[i] = outputs[i];

    int varyings = machine->program->output_count - 3;
    size_t first = shaders->vertices.count;
    for (int from = 0; from < count; from += BRZ_BATCH) {
        int used = BRZ_MIN(count - from, BRZ_BATCH);
        batch.count = BRZ_PADDED(used);
        for (int item = 0; item < batch.count; item++)
            spread_vertex(&vertices[from + BRZ_MIN(item, used - 1)], inputs, item);
        const char *endless = shaders->endless_loop;
        endless = endless ? endless : BRZ_DISPATCH(brz_machine_run)(machine, &batch);
        shaders->endless_loop = endless;
        for (int item = 0; item < used; item++) {
            if (!endless)
                vertices[from + item].position =
                    brz_vec3(outputs[0][item], outputs[1][item], outputs[2][item]);
            *BRZ_PUSH(&shaders->vertices) = (uint32_t)shaders->varyings.count;
            for (int i = 0; i < varyings; i++)
                memcpy(BRZ_PUSH(&shaders->varyings), &outputs[3 + i][item], sizeof(float));
        }
    }
    return (uint32_t)first;
}

unsigned brz_shader_reads(const brz_material *material)
{
    static const struct {
        brz_input first;
        int count;
        unsigned bit;
    } members[] = {
        {BRZ_IN_UV, 2, BRZ_READS_UV},
        {BRZ_IN_POSITION, 3, BRZ_READS_POSITION},
        {BRZ_IN_NORMAL, 3, BRZ_READS_NORMAL},
        {BRZ_IN_COLOR, 4, BRZ_READS_COLOR},
        {BRZ_IN_DEPTH, 1, BRZ_READS_DEPTH},
        {BRZ_IN_SCENE_DEPTH, 1, BRZ_READS_SCENE_DEPTH},
        {BRZ_IN_WEIGHTS, 2, BRZ_READS_WEIGHTS},
        {BRZ_IN_TRAIL, 2, BRZ_READS_TRAIL},
        {BRZ_IN_TANGENTS, 6, BRZ_READS_AXES},
        {BRZ_IN_CENTRE, BRZ_IN_FRAME - BRZ_IN_CENTRE, BRZ_READS_DETAILS},
        {BRZ_IN_AGE, BRZ_IN_POSITION - BRZ_IN_AGE, BRZ_READS_DETAILS},
    };
    unsigned bits = 0;
    for (int i = 0; i < BRZ_COUNT(members); i++)
        if (brz_program_reads(material->shader.fragment_program, members[i].first,
                              members[i].count))
            bits |= members[i].bit;
    return bits;
}
