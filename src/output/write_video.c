#include "base/file.h"
#include "base/parallel.h"
#include "output/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, FASTEST_GIF = 50, PIPE_SIZE = 1 << 20 };

typedef struct video {
    pid_t ffmpeg; /* 0 once it has ended */
    FILE *frames, *complaints;
} video;

/* Repeats the last row or column: a black one would darken its neighbours. */
static const char *padding_filter(const brz_render_job *job, brz_arena *arena)
{
    const int right = job->info.width % 2, bottom = job->info.height % 2;
    if (!job->batch->target.format->even_sides || !(right || bottom))
        return "";
    return brz_arena_printf(arena, "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,",
                            right, bottom, right, bottom);
}

static void list_arguments(const brz_writer *writer, brz_arena *arena, char **arguments)
{
    const brz_render_job *job = writer->job;
    char *options = brz_arena_printf(
        arena,
        "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format %s -video_size %dx%d "
        "-framerate %.10g -i pipe:0 -threads %d -fflags +bitexact -vf %s%s",
        brz_job_is_opaque(job) ? "rgb0" : "rgba", job->info.width, job->info.height,
        brz_job_play_rate(job), BRZ_MIN(brz_worker_count(), 16), padding_filter(job, arena),
        job->batch->target.format->ffmpeg);
    while (options)
        *arguments++ = strsep(&options, " ");
    /* The prefix keeps a name from being read as an option or a protocol. */
    *arguments = writer->file.temporary ? brz_arena_printf(arena, "file:%s", writer->file.temporary)
                                        : "pipe:1";
}

/* Returns an errno value. */
static int spawn_ffmpeg(const brz_writer *writer, int input)
{
    video *clip = writer->state;
    brz_arena arena = {0};
    char *arguments[MAX_ARGUMENTS] = {0};
    list_arguments(writer, &arena, arguments);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(writer->file.stream), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(clip->complaints), STDERR_FILENO);
    int failure = posix_spawnp(&clip->ffmpeg, "ffmpeg", &streams, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&streams);
    brz_arena_free(&arena);
    return failure;
}

static bool open_video(brz_writer *writer, brz_error *error)
{
    const brz_render_job *job = writer->job;
    video *clip = writer->state;
    int ends[2];
    clip->complaints = fdopen(memfd_create("ffmpeg", MFD_CLOEXEC), "r");
    if (!clip->complaints || pipe2(ends, O_CLOEXEC) != 0)
        return brz_fail(error, BRZ_CANNOT_WRITE, "cannot start ffmpeg: %s", strerror(errno));
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_SIZE);
    clip->frames = fdopen(ends[1], "w");
    int failure = clip->frames ? spawn_ffmpeg(writer, ends[0]) : errno;
    close(ends[0]);
    if (failure)
        return brz_fail(error, BRZ_CANNOT_WRITE,
                        "%s: needs ffmpeg, which could not be started: %s; install it (apt install "
                        "ffmpeg), or write an .apng",
                        job->path.before, strerror(failure));
    if (job->batch->target.format == brz_format_named("gif") &&
        brz_job_play_rate(job) > FASTEST_GIF)
        brz_job_warn(job,
                     "%s: browsers slow down a GIF of over %d frames a second; lower render.fps",
                     job->path.before, FASTEST_GIF);
    return true;
}

/* ffmpeg reports some failed writes only in words, and still exits with 0. */
static bool await_ffmpeg(brz_writer *writer, bool fed, brz_error *error)
{
    video *clip = writer->state;
    fed = fclose(clip->frames) == 0 && fed;
    clip->frames = NULL;
    int status = 0;
    if (waitpid(clip->ffmpeg, &status, 0) > 0) /* a signal may cut the wait short */
        clip->ffmpeg = 0;
    bool ended = !clip->ffmpeg && status == 0;
    char complaint[512] = "";
    rewind(clip->complaints);
    bool complained = fgets(complaint, sizeof complaint, clip->complaints);
    complaint[strcspn(complaint, "\n")] = '\0';
    return (fed && ended && !complained) ||
           brz_fail(error, BRZ_CANNOT_WRITE, "%s: ffmpeg failed: %s", writer->job->path.before,
                    complained ? complaint : "it ended early");
}

static bool append_frame(brz_writer *writer, const brz_finished_frame *frame, brz_error *error)
{
    const video *clip = writer->state;
    return fwrite(frame->image->pixels, brz_image_size(frame->image), 1, clip->frames) == 1 ||
           await_ffmpeg(writer, false, error);
}

/* A stream cannot be read back, nor can a file past the limit of size: those go without. */
static bool stamp_video(brz_writer *writer, brz_error *error)
{
    const brz_render_job *job = writer->job;
    brz_bytes read;
    if (!writer->file.temporary || !brz_file_read(writer->file.temporary, &read, error))
        return true;
    brz_buffer file = {(uint8_t *)read.data, read.size, read.size};
    bool written = read.size > 0 ||
                   brz_fail(error, BRZ_CANNOT_WRITE, "%s: ffmpeg wrote nothing", job->path.before);
    if (written) {
        brz_stamp stamp = brz_job_stamp(job, job->frames.items[0]);
        brz_stamp_video(&file, job->batch->target.format, &stamp);
        rewind(writer->file.stream);
        written = brz_atomic_append(&writer->file, file.items, file.count, error);
    }
    free(file.items);
    return written;
}

static bool finish_video(brz_writer *writer, brz_error *error)
{
    return await_ffmpeg(writer, true, error) && stamp_video(writer, error);
}

static void release_video(brz_writer *writer)
{
    const video *clip = writer->state;
    if (clip->ffmpeg > 0) {
        kill(clip->ffmpeg, SIGKILL);
        waitpid(clip->ffmpeg, NULL, 0);
    }
    if (clip->frames)
        fclose(clip->frames);
    if (clip->complaints)
        fclose(clip->complaints);
}

const brz_writer_type brz_video_writer = {sizeof(video), .open = open_video, .append = append_frame,
                                          .finish = finish_video, .release = release_video};
