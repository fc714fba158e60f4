#include "output/target.h"

#include "output/files.h"
#include "output/writer.h"

#include <string.h>
#include <unistd.h>

#define NAME "{name}"
#define DEFAULT_OUTPUT BRZ_DEFAULT_FOLDER "/" NAME "/"

static bool names_folder(const char *output, const brz_file_pattern *path)
{
    return brz_is_folder(output) || (!path->digits && !strchr(basename(output), '.'));
}

static void target_folder(brz_batch *batch, const char *folder)
{
    const brz_sheet_options *sheet = &batch->request.sheet;
    brz_target *target = &batch->target;
    target->is_folder = true;
    const char *extension = target->format->extensions[0];
    const char *stem =
        brz_arena_printf(&batch->arena, "%s%s" NAME "%s", folder, *basename(folder) ? "/" : "",
                         sheet->contact ? "_contact" : "");
    if (target->format->container == BRZ_STILL && !sheet->grid[0])
        target->path =
            (brz_file_pattern){brz_arena_printf(&batch->arena, "%s_", stem), extension, 4};
    else
        target->path =
            (brz_file_pattern){brz_arena_printf(&batch->arena, "%s%s", stem, extension), "", 0};
}

static bool choose_path_and_format(brz_batch *batch, brz_error *error)
{
    const char *output = batch->request.output ? batch->request.output : DEFAULT_OUTPUT;
    const brz_format *asked =
        batch->request.format ? brz_format_named(batch->request.format) : NULL;
    const brz_format *implied = brz_format_of_path(output);
    brz_target *target = &batch->target;
    struct stat status;
    target->in_place =
        strcmp(output, "-") == 0 ||
        (stat(output, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
    if (!brz_pattern_parse(&batch->arena, output, &target->path, error))
        return false;
    if (!target->in_place && names_folder(output, &target->path)) {
        target->format = asked ? asked : brz_format_named("png");
        target_folder(batch, output);
        return true;
    }
    if (asked && implied && !brz_format_fits_path(asked, output))
        return brz_fail(error, BRZ_BAD_INPUT, "%s: does not suit --format %s; end it with %s",
                        output, asked->name, asked->extensions[0]);
    target->format = asked ? asked : implied;
    if (!target->format && target->in_place)
        target->format = brz_format_named("png");
    return target->format ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "%s: unknown extension; use one of %s, or end a folder's name with /", output,
                    brz_format_extensions(&batch->arena));
}

static const brz_writer_type *writer_for(const brz_target *target, const brz_request *request)
{
    if (request->sheet.grid[0])
        return &brz_sheet_writer;
    if (target->format->container != BRZ_STILL)
        return target->format->container == BRZ_VIDEO ? &brz_video_writer : &brz_apng_writer;
    bool joined = target->in_place || (!target->format->encode && !target->path.digits);
    return joined ? &brz_frame_stream : &brz_frame_files;
}

/* Why the request and its target do not go together, or NULL. */
static const char *conflict(const brz_target *target, const brz_request *request)
{
    const brz_format *format = target->format;
    const brz_sheet_options *sheet = &request->sheet;
    if (target->writer != &brz_frame_files && request->shard[1])
        return "--shard needs a file for each frame, not a video, a sheet or a stream";
    if (sheet->grid[0] && !format->encode)
        return "a sheet is a still picture, such as a .png";
    if (sheet->atlas && brz_format_of_path(sheet->atlas))
        return "--atlas names the JSON file that goes with the sheet, not a picture";
    if (sheet->contact && format->pixels != BRZ_RGBA8)
        return "a contact sheet has 8 bits a channel; use PNG, JPEG, TGA or BMP";
    if (request->check && (format->seal == BRZ_UNSEALED || target->in_place))
        return "--check needs files that record their origin, which raw files and streams do not";
    if (request->smallest && format->seal != BRZ_PNG_SEAL && format->encode != brz_encode_exr)
        return "--smallest is for PNG, APNG and OpenEXR";
    if (request->jpeg_quality && format->encode != brz_encode_jpeg)
        return "--jpeg-quality is for JPEG";
    if (target->in_place && format == brz_format_named("mp4"))
        return "MP4 cannot be streamed; write a file, or use WebM";
    if (strcmp(target->path.before, "-") == 0 && isatty(STDOUT_FILENO))
        return "standard output is a terminal; send it to a pipe or a file";
    return NULL;
}

static const char *atlas_for(brz_batch *batch)
{
    const brz_sheet_options *sheet = &batch->request.sheet;
    if (sheet->atlas || !sheet->grid[0] || sheet->contact || batch->target.in_place)
        return sheet->atlas;
    const char *path = batch->target.path.before, *dot = strrchr(basename(path), '.');
    return brz_arena_printf(&batch->arena, "%.*s.json",
                            (int)(dot ? dot - path : (long)strlen(path)), path);
}

static const char *with_name(brz_arena *arena, const char *text, const char *name)
{
    const char *place = strstr(text, NAME);
    return place ? brz_arena_printf(arena, "%.*s%s%s", (int)(place - text), text, name,
                                    with_name(arena, place + strlen(NAME), name))
                 : text;
}

/* "a" and "a1" may clash too, if frame numbers follow them directly. */
static bool paths_clash(const brz_file_pattern *a, const brz_file_pattern *b)
{
    const char *rest = a->before, *other = b->before;
    while (*rest && *rest == *other)
        rest++, other++;
    if (*rest && *other)
        return false;
    rest = *rest ? rest : other;
    return (!*rest || (a->digits && !rest[strspn(rest, "0123456789")])) &&
           strcmp(a->after, b->after) == 0;
}

static bool refuse_clashes(brz_batch *batch, brz_error *error)
{
    const brz_render_job *first = batch->jobs.items, *end = first + batch->jobs.count;
    for (const brz_render_job *job = first; job < end; job++) {
        if (job->atlas && strcmp(job->atlas, job->path.before) == 0)
            return brz_fail(error, BRZ_BAD_INPUT, "%s: cannot be both the sheet and its atlas",
                            job->atlas);
        for (const brz_render_job *earlier = first; earlier < job; earlier++) {
            bool frames = paths_clash(&earlier->path, &job->path);
            if (frames || (job->atlas && earlier->atlas && strcmp(earlier->atlas, job->atlas) == 0))
                return brz_fail(error, BRZ_BAD_INPUT, "%s and %s would both write %s; %s",
                                earlier->label, job->label,
                                frames ? brz_target_describe(&batch->arena, job) : job->atlas,
                                strcmp(earlier->name, job->name) == 0
                                    ? "rename one, or render them in separate calls"
                                    : "put " NAME "_ in the name, or give a folder");
        }
    }
    return true;
}

bool brz_target_resolve(brz_batch *batch, brz_error *error)
{
    brz_target *target = &batch->target;
    if (!choose_path_and_format(batch, error))
        return false;
    target->writer = writer_for(target, &batch->request);
    if (target->writer != &brz_frame_files && target->path.digits)
        return brz_fail(
            error, BRZ_BAD_INPUT,
            "%s: # and %%d stand for a frame number, but a video or a sheet is one file; "
            "choose a name without them",
            batch->request.output);
    const char *atlas = atlas_for(batch);
    const char *problem = conflict(target, &batch->request);
    if (problem)
        return brz_fail(error, BRZ_BAD_INPUT, "%s", problem);
    for (size_t i = 0; i < batch->jobs.count; i++) {
        brz_render_job *job = &batch->jobs.items[i];
        job->batch = batch;
        job->path = (brz_file_pattern){with_name(&batch->arena, target->path.before, job->name),
                                       with_name(&batch->arena, target->path.after, job->name),
                                       target->path.digits};
        job->atlas = atlas ? with_name(&batch->arena, atlas, job->name) : NULL;
    }
    return refuse_clashes(batch, error);
}

char *brz_target_describe(brz_arena *arena, const brz_render_job *job)
{
    if (job->path.digits && job->listed.count == 1)
        return brz_pattern_path(arena, &job->path, job->listed.items[0]);
    char *marks = memset(brz_arena_alloc(arena, job->path.digits + 1, 1), '#', job->path.digits);
    bool piped = strcmp(job->path.before, "-") == 0 && !job->path.digits;
    return brz_arena_printf(arena, "%s%s%s", piped ? "standard output" : job->path.before, marks,
                            job->path.after);
}
