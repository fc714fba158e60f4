/* Hands a batch of fragments to its material's program. */
#include "light/receive.h"
#include "render/paint/shader_workers.h"

#include <string.h>

static void receive_light(void *lights, const brz_light_query *query, float *const light[3])
{
    brz_receivers points = {.count = query->count, .mask = query->mask, .wrap = query->wrap};
    memcpy(points.position, query->position, sizeof points.position);
    memcpy(points.normal, query->normal, sizeof points.normal);
    brz_receive_light(lights, &points, light);
}

static void set_planes(brz_program_batch *batch, brz_input first, const float *planes, int count)
{
    for (int i = 0; i < count; i++)
        batch->planes[first + i] = planes + i * BRZ_BATCH;
}

static void set_values(float *values, const brz_fragments *from)
{
    values[BRZ_IN_FRONT_FACING] = from->front_facing;
    memcpy(values + BRZ_IN_TANGENTS, &from->right, sizeof(vec3s));
    memcpy(values + BRZ_IN_TANGENTS + 3, &from->up, sizeof(vec3s));
    memcpy(values + BRZ_IN_SLOPES, from->slope, sizeof from->slope);
    memcpy(values + BRZ_IN_FIXED_LIGHT, &from->fixed_light, sizeof(vec3s));
    memcpy(values + BRZ_IN_CENTRE, &from->centre, sizeof(vec3s));
    memcpy(values + BRZ_IN_VELOCITY, &from->velocity, sizeof(vec3s));
    values[BRZ_IN_FRAME] = from->frame;
    values[BRZ_IN_AGE] = from->age;
    values[BRZ_IN_LIFE] = from->life;
    values[BRZ_IN_LIFETIME] = from->lifetime;
    values[BRZ_IN_RANDOM] = from->random;
    memcpy(values + BRZ_IN_CUSTOM, from->custom, sizeof from->custom);
}

void brz_paint_shader(brz_shaders *shaders, brz_fragments *fragments,
                      struct brz_tile_lights *lights, brz_painted *painted, int worker)
{
    brz_machine *machine = brz_shader_machine(shaders, worker, fragments->style, false);
    brz_program_batch *batch = &shaders->workers[worker].batch;
    brz_program_batch_place(batch, fragments->x, fragments->y, fragments->count);
    set_values(batch->values, fragments);
    batch->tiled = fragments->repeats[0] || fragments->repeats[1];
    const brz_program *vertex_stage = fragments->style->material->shader.vertex_program;
    for (int i = 0; vertex_stage && vertex_stage->output_count > 3 && i < 3; i++)
        memcpy(batch->values + BRZ_IN_VARYINGS + i * BRZ_MAX_VARYINGS,
               shaders->varyings.items + shaders->vertices.items[fragments->vertices[i]],
               (vertex_stage->output_count - 3) * sizeof(float));
    set_planes(batch, BRZ_IN_POSITION, (float *)fragments->position, 3);
    set_planes(batch, BRZ_IN_NORMAL, (float *)fragments->normal, 3);
    set_planes(batch, BRZ_IN_UV, (float *)fragments->uv, 2);
    set_planes(batch, BRZ_IN_COLOR, (float *)fragments->color, 4);
    set_planes(batch, BRZ_IN_COVERAGE, fragments->coverage, 1);
    set_planes(batch, BRZ_IN_DEPTH, fragments->depth, 1);
    set_planes(batch, BRZ_IN_SCENE_DEPTH, fragments->scene_depth, 1);
    set_planes(batch, BRZ_IN_WEIGHTS, (float *)fragments->weights, 2);
    set_planes(batch, BRZ_IN_TRAIL, (float *)fragments->trail, 2);
    for (int c = 0; c < 4; c++)
        batch->outputs[c] = painted->rgba[c];
    batch->outputs[4] = fragments->coverage;
    batch->receive_light = receive_light;
    batch->light_context = lights;

    /* After one endless loop the frame is lost, so the rest of it is not worth waiting for. */
    const char *endless = atomic_load_explicit(&shaders->endless_loop, memory_order_relaxed);
    if (endless || (endless = BRZ_KERNEL(brz_machine_run)(machine, batch))) {
        shaders->endless_loop = endless;
        *painted = (brz_painted){0};
    }
}
