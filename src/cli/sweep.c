#include "cli/sweep.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef struct sweep {
    const char *path;
    cli_texts values;
} sweep;

/* Up to the first comma that is outside brackets and quotes. */
static size_t value_length(const char *text)
{
    size_t length = 0;
    bool quoted = false;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0 || quoted); length++) {
        char letter = text[length];
        if (quoted && letter == '\\' && text[length + 1])
            length++;
        else if (letter == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    }
    return length;
}

static bool read_range(brz_arena *arena, const char *value, double range[3])
{
    char *spaced = brz_arena_printf(arena, "%s", value), *dots = strstr(spaced, "..");
    if (dots)
        dots[0] = ' ', dots[1] = '-'; /* or the first number would take a dot for its own */
    int length = 0;
    range[2] = 1;
    sscanf(spaced, "%lf -%lf%n:%lf%n", range, range + 1, &length, range + 2, &length);
    return length > 0 && !spaced[length];
}

static bool add_value(brz_arena *arena, cli_texts *values, const char *value, brz_error *error)
{
    double range[3];
    if (!*value)
        return brz_fail(error, BRZ_BAD_INPUT, "a value is missing");
    if (!read_range(arena, value, range)) {
        *BRZ_PUSH(values) = value;
        return true;
    }
    double steps = floor((range[1] - range[0]) / range[2] + 1e-9);
    if (!(range[2] > 0 && steps >= 0))
        return brz_fail(error, BRZ_BAD_INPUT, "a range must rise, in steps above 0");
    if (!strchr(value, ':') && range[1] - range[0] - steps > 1e-9)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "steps of 1 miss the end, so the range needs a step, as in %s:0.1", value);
    if (steps >= BRZ_MAX_JOBS)
        return brz_fail(error, BRZ_BAD_INPUT, "past the limit of %d jobs", BRZ_MAX_JOBS);
    for (int step = 0; step <= (int)steps; step++) {
        double number = range[0] + step * range[2];
        *BRZ_PUSH(values) =
            brz_arena_printf(arena, "%.12g", fabs(number) < range[2] * 1e-9 ? 0 : number);
    }
    return true;
}

static bool read_sweep(brz_arena *arena, const char *text, sweep *read, brz_error *error)
{
    const char *rest = strchr(text, '=');
    if (!rest || rest == text)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "expected PATH=VALUES, such as render.seed=1..8 or embers.rate=10,20");
    read->path = brz_arena_printf(arena, "%.*s", (int)(rest - text), text);
    for (size_t length; *rest; rest += length) {
        rest += 1 + strspn(rest + 1, " ");
        length = value_length(rest);
        if (!add_value(arena, &read->values, brz_arena_printf(arena, "%.*s", (int)length, rest),
                       error))
            return false;
    }
    return true;
}

/* Runs of anything that does not belong in a file's name become one underscore. */
static const char *for_file_name(brz_arena *arena, const char *text)
{
    char *name = brz_arena_alloc(arena, strlen(text) + 1, 1), *end = name;
    for (bool gap = false; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        bool kept = isalnum(letter) || letter == '.' || letter == '-' || letter >= 0x80;
        if (kept && gap && end > name)
            *end++ = '_';
        if (kept)
            *end++ = *text;
        gap = !kept;
    }
    return name;
}

static const char *stem_of(brz_arena *arena, const char *path)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    /* Nothing but dots would name a folder above the output's. */
    return (int)strspn(name, ".") < length ? brz_arena_printf(arena, "%.*s", length, name)
                                           : "scene";
}

static void add_job(brz_batch *batch, const char *input, const sweep *sweeps, size_t count,
                    size_t combination, size_t combinations)
{
    brz_arena *arena = &batch->arena;
    brz_render_job job = {
        .load = cli_load_desc(input), .name = stem_of(arena, input), .label = input};
    const char **overrides =
        brz_arena_alloc(arena, job.load.override_count + count, sizeof(char *));
    for (int i = 0; i < job.load.override_count; i++)
        overrides[i] = job.load.overrides[i];
    job.load.overrides = overrides;
    for (const sweep *axis = sweeps; axis < sweeps + count; axis++) {
        combinations /= axis->values.count;
        const char *value = axis->values.items[combination / combinations % axis->values.count];
        const char *dot = strrchr(axis->path, '.');
        overrides[job.load.override_count++] = brz_arena_printf(arena, "%s=%s", axis->path, value);
        job.label = brz_arena_printf(arena, "%s %s=%s", job.label, axis->path, value);
        job.name = brz_arena_printf(arena, "%s_%s-%s", job.name,
                                    for_file_name(arena, dot ? dot + 1 : axis->path),
                                    for_file_name(arena, value));
    }
    *BRZ_PUSH(&batch->jobs) = job;
}

bool cli_add_jobs(brz_batch *batch, int count, char **inputs, const cli_texts *texts,
                  brz_error *error)
{
    sweep *sweeps = brz_arena_alloc(&batch->arena, texts->count, sizeof *sweeps);
    size_t combinations = 1;
    bool read = true;
    for (size_t i = 0; read && i < texts->count; i++) {
        read = read_sweep(&batch->arena, texts->items[i], &sweeps[i], error);
        for (size_t earlier = 0; read && earlier < i; earlier++)
            if (strcmp(sweeps[earlier].path, sweeps[i].path) == 0)
                read = brz_fail(error, BRZ_BAD_INPUT, "this path is swept twice");
        if (!read)
            brz_error_prefix(error, "--sweep %.200s", texts->items[i]);
        combinations = BRZ_MIN(combinations * sweeps[i].values.count, BRZ_MAX_JOBS + 1);
    }
    if (read && combinations * count > BRZ_MAX_JOBS)
        read =
            brz_fail(error, BRZ_BAD_INPUT, "past the limit of %d jobs in one call", BRZ_MAX_JOBS);
    for (size_t i = 0; read && i < combinations * count; i++)
        add_job(batch, inputs[i / combinations], sweeps, texts->count, i % combinations,
                combinations);
    for (size_t i = 0; i < texts->count; i++)
        free(sweeps[i].values.items);
    return read;
}
