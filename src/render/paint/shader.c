#include "render/paint/shader_workers.h"

#include "base/parallel.h"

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

bool brz_shaders_succeeded(const brz_shaders *shaders, brz_error *error)
{
    const char *place = shaders->endless_loop;
    return !place || brz_report_endless_loop(place, error);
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
        brz_program_batch_begin(&own->batch, shaders->frame, BRZ_RUN_WIDTH);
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
                   {&v->lifetime, 1},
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
    brz_program_batch batch = shaders->workers[0].batch;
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
        {BRZ_IN_UV, 2, BRZ_FRAGMENT_UV},
        {BRZ_IN_POSITION, 3, BRZ_FRAGMENT_POSITION},
        {BRZ_IN_NORMAL, 3, BRZ_FRAGMENT_NORMAL},
        {BRZ_IN_COLOR, 4, BRZ_FRAGMENT_COLOR},
        {BRZ_IN_DEPTH, 1, BRZ_FRAGMENT_DEPTH},
        {BRZ_IN_SCENE_DEPTH, 1, BRZ_FRAGMENT_SCENE_DEPTH},
        {BRZ_IN_WEIGHTS, 2, BRZ_FRAGMENT_WEIGHTS},
        {BRZ_IN_TRAIL, 2, BRZ_FRAGMENT_TRAIL},
        {BRZ_IN_TANGENTS, 6, BRZ_FRAGMENT_AXES},
        {BRZ_IN_CENTRE, BRZ_IN_FRAME - BRZ_IN_CENTRE, BRZ_FRAGMENT_DETAILS},
        {BRZ_IN_AGE, BRZ_IN_POSITION - BRZ_IN_AGE, BRZ_FRAGMENT_DETAILS},
    };
    unsigned bits = 0;
    for (int i = 0; i < BRZ_COUNT(members); i++)
        if (brz_program_reads(material->shader.fragment_program, members[i].first,
                              members[i].count))
            bits |= members[i].bit;
    return bits;
}
