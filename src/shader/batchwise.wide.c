/* The operations that look beyond their own item: at neighbours, textures, tables or lights. */
#include "image/sample.h"
#include "shader/machine.h"

static void fill(float *plane, const float *value, int count)
{
    int32_t bits;
    memcpy(&bits, value, sizeof bits);
    BRZ_EACH_WIDE (at, count)
        wi_store(plane + at, wi_splat(bits));
}

static void derive_across(const float *from, float *to, int count)
{
    typedef uint64_t wpair __attribute__((vector_size(4 * BRZ_LANES)));
    BRZ_EACH_WIDE (at, count) {
        wfloat pairs = w_load(from + at);
        wpair difference = (wpair)((wfloat)((wpair)pairs >> 32) - pairs) & UINT32_MAX;
        w_store(to + at, (wfloat)(difference | difference << 32));
    }
}

static void derive_upwards(const float *from, float *to, int count, int pitch)
{
    BRZ_EACH_WIDE (at, count)
        w_store(to + at, w_load_rows(from + (at & ~pitch), pitch, 0) -
                             w_load_rows(from + (at | pitch), pitch, 0));
}

BRZ_INLINE void store_color(float *const out[4], int at, wcolor color)
{
    w_store(out[0] + at, color.r);
    w_store(out[1] + at, color.g);
    w_store(out[2] + at, color.b);
    w_store(out[3] + at, color.a);
}

/* Each item picks its own pair of mipmap levels, by brz_sampler_make's rule. */
static wcolor sample_levels(const brz_texture *texture, bool repeat, wfloat u, wfloat v,
                            wfloat footprint)
{
    wint bits =
        (wint)w_clamp(footprint * 0.5f, 1, (float)(1 << (texture->level_count - 1))) - (127 << 23);
    wfloat level = w_from_int(bits >> 23), share = w_from_int(bits & 0x7fffff) * 0x1p-23f;
    int last = (int)w_greatest(w_select(w_positive(share), level + 1.0f, level));
    wcolor color = {0};
    for (int at = (int)w_least(level); at <= last; at++) {
        wcolor texel =
            w_sample((brz_sampler){.level = texture->levels + at, .repeat = repeat}, u, v);
        wfloat weight = w_keep(w_equal(level, w_splat(at)), 1.0f - share) +
                        w_keep(w_equal(level, w_splat(at - 1)), share);
        color = (wcolor){color.r + texel.r * weight, color.g + texel.g * weight,
                         color.b + texel.b * weight, color.a + texel.a * weight};
    }
    return color;
}

static void sample_texture(const brz_program_sampler *keys, const float *const in[3],
                           float *const out[4], int count, bool own_levels,
                           const brz_program_batch *batch)
{
    bool repeat = keys->follows_piece ? batch->tiled : keys->repeat;
    own_levels &= keys->filter == BRZ_FILTER_MIPMAP;
    /* Square texels are sharpened alike for a whole batch. */
    float footprint = own_levels ? 1 : brz_clamp(in[2][count / 2], 0, BRZ_MAX_TEXTURE_SIDE);
    brz_sampler sampler = brz_sampler_make(keys->texture, keys->filter, footprint, repeat);
    sampler.level += keys->level;
    BRZ_EACH_WIDE (at, count) {
        wfloat u = w_load(in[0] + at), v = w_load(in[1] + at);
        if (own_levels && w_any(w_less(w_splat(2), w_load(in[2] + at))))
            store_color(out, at, sample_levels(keys->texture, repeat, u, v, w_load(in[2] + at)));
        else
            store_color(out, at, w_sample(sampler, u, v));
    }
}

/* In pixels, to the nearest 256th as a GPU has it, so that a step of whole pixels is exact. */
BRZ_INLINE wfloat picture_coordinate(wfloat share, int size)
{
    return w_floor(w_clamp(share * (float)size - 0.5f, 0, size - 1) * 256.0f + 0.5f) * (1 / 256.0f);
}

/* `in_line` says that the lanes read pixels side by side, as they mostly do in a filter. */
BRZ_INLINE wfloat sample_row(const float *plane, const uint32_t *offsets, bool in_line,
                             wfloat share)
{
    wint words[4];
    if (in_line) {
        words[0] = wi_load((const char *)plane + offsets[0]);
        words[1] = wi_load((const char *)plane + offsets[0] + sizeof(float));
    } else {
        wi_gather4(plane, offsets, words);
    }
    return w_select(w_positive(share), w_lerp((wfloat)words[0], (wfloat)words[1], share),
                    (wfloat)words[0]);
}

/* Bilinear, with v upwards and clamped edges. Gives RGB and transmittance. */
static void sample_picture(const brz_picture *picture, const float *const in[2],
                           float *const out[4], int count)
{
    BRZ_EACH_WIDE (at, count) {
        wfloat x = picture_coordinate(w_load(in[0] + at), picture->width);
        wfloat y = picture_coordinate(1.0f - w_load(in[1] + at), picture->height);
        wfloat across = w_fract(x), down = w_fract(y);
        wmask between_rows = w_positive(down);
        wint first = w_to_int(y) * picture->stride + w_to_int(x);
        wint second = wi_select(between_rows, first + picture->stride, first);
        bool in_line = w_all(wi_equal(first, wi_lanes() + first[0]) &
                             wi_equal(second, wi_lanes() + second[0]));
        uint32_t offsets[2][BRZ_LANES];
        wi_store(offsets[0], first << 2);
        wi_store(offsets[1], second << 2);
        for (int c = 0; c < 4; c++) {
            const float *plane = picture->planes[c];
            wfloat value = plane ? sample_row(plane, offsets[0], in_line, across) : w_splat(0);
            if (plane && w_any(between_rows))
                value = w_select(
                    between_rows,
                    w_lerp(value, sample_row(plane, offsets[1], in_line, across), down), value);
            w_store(out[c] + at, value);
        }
    }
}

static void sample_depth(const brz_picture *picture, const float *const in[2], float *out,
                         int count)
{
    float width = (float)picture->width, height = (float)picture->height;
    BRZ_EACH_WIDE (at, count) {
        wint x = w_to_int(w_clamp(w_load(in[0] + at) * width, 0, width - 1));
        wint y = w_to_int(w_clamp((1.0f - w_load(in[1] + at)) * height, 0, height - 1));
        w_store(out + at, w_gather(picture->planes[4], y * picture->stride + x));
    }
}

/* An index out of range, which only an idle item can hold, reads the first entry. */
static void look_up(const float *table, int length, const float *index, float *out, int count)
{
    BRZ_EACH_WIDE (at, count) {
        wint entry = wi_load(index + at);
        wmask inside = wi_less(wi_splat(-1), entry) & wi_less(entry, wi_splat(length));
        w_store(out + at, w_gather(table, wi_select(inside, entry, wi_splat(0))));
    }
}

static void evaluate_setting(const brz_value *value, brz_moment moment, const float *const in[4],
                             float *const out[4], int count)
{
    for (int at = 0; at < count; at++) {
        moment.life = in[0][at], moment.cycle = in[1][at], moment.age = in[3][at];
        memcpy(&moment.key, in[2] + at, sizeof moment.key);
        float result[4];
        brz_floats_at(value, &moment, result, 4);
        for (int c = 0; c < 4; c++)
            out[c][at] = result[c];
    }
}

static bool is_zero(const brz_machine *machine, const brz_instruction *instruction, int operand)
{
    return !(instruction->wide >> operand & 1) &&
           *machine->registers[instruction->in[operand]] == 0;
}

static void receive_light(const brz_machine *machine, const brz_instruction *instruction,
                          const float *const in[8], float *const out[3],
                          const brz_program_batch *batch)
{
    brz_light_query query = {batch->count, in[0], {in[1], in[2], in[3]}, {NULL}, NULL};
    if (!is_zero(machine, instruction, 4) || !is_zero(machine, instruction, 5) ||
        !is_zero(machine, instruction, 6)) {
        memcpy(query.normal, in + 4, sizeof query.normal);
        query.wrap = in[7];
    }
    batch->receive_light(batch->light_context, &query, out);
}

void brz_run_batchwise(const brz_machine *machine, const brz_instruction *instruction,
                       const brz_program_batch *batch)
{
    float *const *registers = machine->registers;
    if (instruction->op == BRZ_OP_SPREAD) {
        fill(registers[instruction->out[0]], registers[instruction->in[0]], batch->count);
        return;
    }
    /* Single operands are spread out. If all are single, one short batch stands for the rest. */
    BRZ_ALIGNED float spread[BRZ_MAX_OPERANDS][BRZ_PROGRAM_BATCH];
    BRZ_ALIGNED float single[BRZ_MAX_RESULTS][BRZ_MAX_LANES] = {0};
    const brz_op_facts *facts = &brz_ops[instruction->op];
    int count = instruction->wide ? batch->count : BRZ_MAX_LANES;
    const float *in[BRZ_MAX_OPERANDS];
    float *out[BRZ_MAX_RESULTS];
    for (int i = 0; i < BRZ_MAX_OPERANDS; i++) {
        in[i] = instruction->wide >> i & 1 ? registers[instruction->in[i]] : spread[i];
        if (in[i] == spread[i] && i < facts->operands)
            fill(spread[i], registers[instruction->in[i]], count);
    }
    for (int i = 0; i < BRZ_MAX_RESULTS; i++)
        out[i] = instruction->wide ? registers[instruction->out[i]] : single[i];

    switch (instruction->op) {
    case BRZ_OP_DDX:
        derive_across(in[0], out[0], count);
        break;
    case BRZ_OP_DDY:
        derive_upwards(in[0], out[0], count, batch->pitch);
        break;
    case BRZ_OP_TEXTURE:
        sample_texture(&machine->program->samplers[instruction->immediate], in, out, count,
                       instruction->wide & 4, batch);
        break;
    case BRZ_OP_PICTURE:
        sample_picture(batch->picture, in, out, count);
        break;
    case BRZ_OP_DEPTH:
        sample_depth(batch->picture, in, out[0], count);
        break;
    case BRZ_OP_TABLE:
        look_up(registers[instruction->in[1]], (int)instruction->immediate, in[0], out[0], count);
        break;
    case BRZ_OP_SETTING:
        evaluate_setting(machine->program->settings[instruction->immediate], batch->moment, in, out,
                         instruction->wide ? count : 1);
        break;
    default:
        receive_light(machine, instruction, in, out, batch);
    }
    for (int i = 0; !instruction->wide && i < facts->results; i++)
        *registers[instruction->out[i]] = single[i][0];
}
