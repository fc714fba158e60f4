/* What samplers stand for, and the IR that samples them. */
#include "shader/stage.h"

#include <string.h>

enum { CURVE_SAMPLES = 128, LIGHTMAP_SIDE = 16 };

static bool is_one_of(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

/* A number fills the red channel of its row, and a colour all four. */
static brz_program_sampler bake_rows(brz_scene *scene, const brz_value *rows, int count)
{
    brz_image image = brz_image_alloc(CURVE_SAMPLES, BRZ_CURVE_ROWS, BRZ_RGBA16);
    uint16_t *channel = memset(image.pixels, 0, brz_image_size(&image));
    for (int at = 0; at < count * CURVE_SAMPLES; at++) {
        brz_moment moment = {.life = (double)(at % CURVE_SAMPLES) / (CURVE_SAMPLES - 1)};
        float color[4];
        brz_floats_at(&rows[at / CURVE_SAMPLES], &moment, color, 4);
        for (int c = 0; c < 4; c++)
            *channel++ = (uint16_t)(brz_clamp(color[c], 0, 1) * UINT16_MAX + 0.5f);
    }
    const brz_texture *texture = brz_texture_create(&scene->arena, &image, false);
    free(image.pixels);
    return (brz_program_sampler){.texture = texture, .filter = BRZ_FILTER_LINEAR};
}

static brz_sampler_kind bind(brz_stage *stage, const char *name, brz_program_sampler *texture)
{
    const brz_material *material = stage->job->material;
    const brz_shader_material *keys = stage->job->keys;
    for (int i = 0; i < keys->samplers.count; i++) {
        const brz_sampler_keys *own = &keys->samplers.items[i];
        if (strcmp(own->name, name) == 0)
            *texture = (brz_program_sampler){own->texture.data, own->filter,
                                             own->edges == BRZ_EDGES_REPEAT, false, 0};
    }
    for (size_t i = 0; !texture->texture && i < stage->job->default_samplers.count; i++)
        if (strcmp(stage->job->default_samplers.items[i].name, name) == 0)
            *texture = (brz_program_sampler){stage->job->default_samplers.items[i].texture,
                                             BRZ_FILTER_MIPMAP, true, false, 0};
    if (texture->texture)
        return BRZ_SAMPLES_TEXTURE;
    if (material && strcmp(name, "Sampler0") == 0)
        *texture = (brz_program_sampler){material->texture.data, material->filter, true, true, 0};
    if (keys->curves.count && strcmp(name, "SamplerCurve") == 0)
        *texture = bake_rows(stage->job->scene, keys->curves.items, keys->curves.count);
    if (keys->gradients.count && strcmp(name, "SamplerGradient") == 0)
        *texture = bake_rows(stage->job->scene, keys->gradients.items, keys->gradients.count);
    if (texture->texture)
        return BRZ_SAMPLES_TEXTURE;
    if (material && strcmp(name, "Sampler2") == 0)
        return BRZ_SAMPLES_LIGHTMAP;
    if (!material &&
        IS_ONE_OF(name, "SamplerSceneColor", "DiffuseSampler", "InSampler", "Sampler0"))
        return BRZ_SAMPLES_PICTURE;
    return IS_ONE_OF(name, "SamplerSceneDepth", "DiffuseDepthSampler") ? BRZ_SAMPLES_DEPTH
                                                                       : BRZ_SAMPLES_NOTHING;
}

int brz_stage_sampler(brz_stage *stage, const char *name)
{
    int number = brz_index_add_text(&stage->sampler_names, name);
    if ((size_t)number < stage->samplers.count)
        return number;
    brz_bound_sampler sampler = {.name = brz_arena_printf(&stage->job->arena, "%s", name)};
    sampler.kind = bind(stage, name, &sampler.texture);
    *BRZ_PUSH(&stage->job->declared) = sampler.name;
    *BRZ_PUSH(&stage->samplers) = sampler;
    return number;
}

void brz_stage_sampler_size(brz_stage *stage, int sampler, brz_id size[2])
{
    brz_ir *ir = &stage->ir;
    const brz_bound_sampler *bound = &stage->samplers.items[sampler];
    const brz_texture *texture = bound->texture.texture;
    if (bound->kind == BRZ_SAMPLES_PICTURE || bound->kind == BRZ_SAMPLES_DEPTH) {
        brz_stage_inputs(stage, BRZ_IN_SIZE, 2, size);
        return;
    }
    size[0] = IR_NUMBER(texture ? texture->levels->width : LIGHTMAP_SIDE);
    size[1] = IR_NUMBER(texture ? texture->levels->height : LIGHTMAP_SIDE);
}

/* Texels to a pixel, along whichever of the pixel's sides crosses more. */
static brz_id footprint(brz_stage *stage, int sampler, const brz_lookup *lookup)
{
    brz_ir *ir = &stage->ir;
    /* The footprint for which brz_sampler_make picks just this level. */
    if (lookup->rule == BRZ_LEVEL_GIVEN ||
        (lookup->rule == BRZ_LEVEL_BY_NEIGHBOURS && stage->kind == BRZ_VERTEX_STAGE)) {
        brz_id power = IR(EXP2, IR(ADD, IR(FLOOR, lookup->level), IR_NUMBER(1)));
        return IR(MUL, power, IR(ADD, IR(FRACT, lookup->level), IR_NUMBER(1)));
    }
    brz_id size[2], squares[2] = {BRZ_ZERO, BRZ_ZERO};
    brz_stage_sampler_size(stage, sampler, size);
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < 2; axis++) {
            brz_id change = lookup->rule == BRZ_LEVEL_BY_GRADIENTS ? lookup->gradients[side][axis]
                            : side == 0                            ? IR(DDX, lookup->uv[axis])
                                                                   : IR(DDY, lookup->uv[axis]);
            brz_id texels = IR(MUL, change, size[axis]);
            squares[side] = IR(ADD, squares[side], IR(MUL, texels, texels));
        }
    }
    brz_id width = IR(SQRT, IR(MAX, squares[0], squares[1]));
    return IR(MUL, width, IR(EXP2, lookup->level));
}

static bool is_builtin_pair(brz_stage *stage, const brz_id pair[2], const char *name)
{
    brz_id builtin[2];
    brz_stage_get(stage, name, builtin);
    return pair[0] == builtin[0] && pair[1] == builtin[1];
}

/* The slopes of a piece's own coordinates come with each batch, so it needs just one level. */
static brz_lookup with_own_slopes(brz_stage *stage, brz_lookup lookup)
{
    brz_ir *ir = &stage->ir;
    if (stage->kind != BRZ_FRAGMENT_STAGE || lookup.rule != BRZ_LEVEL_BY_NEIGHBOURS ||
        !is_builtin_pair(stage, lookup.uv, "uv"))
        return lookup;
    lookup.rule = BRZ_LEVEL_BY_GRADIENTS;
    for (int i = 0; i < 4; i++)
        lookup.gradients[i % 2][i / 2] = IR(DIV, brz_stage_input(stage, BRZ_IN_SLOPES + i),
                                            brz_stage_input(stage, BRZ_IN_FLIPBOOK + i / 2));
    return lookup;
}

static bool sample_texture(brz_stage *stage, int sampler, const brz_lookup *lookup, brz_id rgba[4])
{
    brz_ir *ir = &stage->ir;
    brz_program_sampler keys = stage->samplers.items[sampler].texture;
    /* At its own coordinates a material's texture has a plain material's edges. Once a shader has
       moved them, it repeats, as in the game. */
    keys.follows_piece = keys.follows_piece && is_builtin_pair(stage, lookup->uv, "uv");
    if (lookup->rule == BRZ_LEVEL_GIVEN_NEAREST) {
        const brz_ir_entry *level = brz_ir_node(ir, lookup->level);
        if (level->op != BRZ_OP_CONSTANT)
            return brz_stage_fail(stage, "not supported: texelFetch at a level that varies");
        keys = (brz_program_sampler){.texture = keys.texture,
                                     .filter = BRZ_FILTER_NEAREST,
                                     .level =
                                         BRZ_MIN(level->immediate, keys.texture->level_count - 1u)};
    }
    size_t at = 0;
    for (; at < ir->samplers.count; at++) {
        const brz_program_sampler *old = &ir->samplers.items[at];
        if (old->texture == keys.texture && old->filter == keys.filter &&
            old->repeat == keys.repeat && old->follows_piece == keys.follows_piece &&
            old->level == keys.level)
            break;
    }
    if (at == ir->samplers.count)
        *BRZ_PUSH(&ir->samplers) = keys;
    brz_id in[BRZ_MAX_OPERANDS] = {lookup->uv[0], lookup->uv[1]};
    brz_lookup sloped = with_own_slopes(stage, *lookup);
    if (keys.filter >= BRZ_FILTER_MIPMAP)
        in[2] = footprint(stage, sampler, &sloped);
    brz_ir_call(ir, BRZ_OP_TEXTURE, (uint32_t)at, in, rgba);
    return true;
}

/* Whether these could be anything but the fragment's own place on the screen. */
static bool strays(brz_ir *ir, const brz_id uv[2])
{
    bool *needed = brz_alloc(ir->nodes.count, sizeof *needed), found = false;
    needed[uv[0]] = needed[uv[1]] = true;
    for (brz_id id = BRZ_MAX(uv[0], uv[1]); id && !found; id--) {
        const brz_ir_entry *node = brz_ir_node(ir, id);
        if (!needed[id])
            continue;
        found = node->op == BRZ_OP_TEXTURE || node->op == BRZ_OP_CARRY ||
                (node->op == BRZ_OP_INPUT &&
                 (node->immediate == BRZ_IN_TIME || node->immediate - BRZ_IN_UV < 2));
        for (int i = 0; i < brz_ops[node->op].operands; i++)
            needed[node->in[i]] = true;
    }
    free(needed);
    return found || brz_ir_node(ir, uv[0])->rate != BRZ_PER_ITEM;
}

bool brz_stage_scene_depth(brz_stage *stage, const brz_id uv[2], brz_id *depth)
{
    brz_ir *ir = &stage->ir;
    if (stage->kind == BRZ_POST_STAGE && !is_builtin_pair(stage, uv, "screen_uv")) {
        brz_id sampled = IR(DEPTH, uv[0], uv[1]);
        *depth = IR(MIN, sampled, brz_stage_input(stage, BRZ_IN_FAR));
        return true;
    }
    if (stage->kind == BRZ_VERTEX_STAGE || strays(ir, uv))
        return brz_stage_fail(stage, "a material can read the scene's depth only at the fragment's "
                                     "own pixel; use a post pass");
    brz_stage_get(stage, "scene_depth", depth);
    return true;
}

static void sample_picture(brz_stage *stage, const brz_id uv[2], brz_id rgba[4])
{
    brz_ir *ir = &stage->ir;
    if (is_builtin_pair(stage, uv, "screen_uv")) {
        brz_stage_get(stage, "scene_color", rgba);
        return;
    }
    brz_ir_call(ir, BRZ_OP_PICTURE, 0, (brz_id[BRZ_MAX_OPERANDS]){uv[0], uv[1]}, rgba);
    rgba[3] = IR(SUB, IR_NUMBER(1), rgba[3]);
}

static const char *remedy(const char *name)
{
    if (strcmp(name, "SamplerSceneColor") == 0)
        return "a material cannot read the picture behind it, so use a post pass";
    if (strncmp(name, "Photon", strlen("Photon")) == 0)
        return "light comes from photon_particle_light and photon_surface_light";
    if (IS_ONE_OF(name, "SamplerCurve", "SamplerGradient"))
        return "give its rows in \"curves\" or \"gradients\"";
    return "give it a texture in \"samplers\"";
}

bool brz_stage_sample(brz_stage *stage, int sampler, const brz_lookup *lookup, brz_id rgba[4])
{
    brz_ir *ir = &stage->ir;
    const brz_bound_sampler *bound = &stage->samplers.items[sampler];
    rgba[1] = rgba[2] = BRZ_ZERO, rgba[3] = IR_NUMBER(1);
    switch (bound->kind) {
    case BRZ_SAMPLES_TEXTURE:
        return sample_texture(stage, sampler, lookup, rgba);
    case BRZ_SAMPLES_LIGHTMAP:
        brz_stage_get(stage, "fixed_light", rgba);
        return true;
    case BRZ_SAMPLES_PICTURE:
        sample_picture(stage, lookup->uv, rgba);
        return true;
    case BRZ_SAMPLES_DEPTH:
        if (!brz_stage_scene_depth(stage, lookup->uv, rgba))
            return false;
        rgba[0] = brz_stage_window_depth(stage, rgba[0]);
        return true;
    default:
        return brz_stage_fail(stage, "nothing supplies the sampler \"%s\"; %s", bound->name,
                              remedy(bound->name));
    }
}
