#include "output/format.h"

#include "base/file.h"

#include <string.h>

#define TO_YUV "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_inp"
#define YUV_TAGS " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

/* A palette from the whole clip. Ordered dithering does not crawl from frame to frame. */
static const char gif_options[] =
    "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif";
/* Players want 4:2:0, for which H.264 needs even sides. */
static const char mp4_options[] =
    TO_YUV " -c:v libx264 -preset veryfast -crf 16"
           " -pix_fmt yuv420p" YUV_TAGS " -movflags +faststart -f mp4";
/* The filter keeps alpha only if the frames that it is given have it. */
static const char webm_options[] =
    TO_YUV ",format=yuv420p|yuva420p -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 5"
           " -row-mt 1" YUV_TAGS " -f webm";

// clang-format off
static const brz_format formats[] = {
    {"png", {".png"}, BRZ_STILL, BRZ_RGBA8, true, BRZ_PNG_SEAL, .encode = brz_encode_png},
    {"png16", {".png"}, BRZ_STILL, BRZ_RGBA16, true, BRZ_PNG_SEAL, .encode = brz_encode_png},
    {"jpeg", {".jpg", ".jpeg"}, BRZ_STILL, BRZ_RGBA8, false, BRZ_HASH_SEAL,
     .encode = brz_encode_jpeg},
    {"tga", {".tga"}, BRZ_STILL, BRZ_RGBA8, true, BRZ_HASH_SEAL, .encode = brz_encode_tga},
    {"bmp", {".bmp"}, BRZ_STILL, BRZ_RGBA8, true, BRZ_HASH_SEAL, .encode = brz_encode_bmp},
    {"hdr", {".hdr"}, BRZ_STILL, BRZ_RGBA32F, false, BRZ_HASH_SEAL, .encode = brz_encode_hdr},
    {"exr", {".exr"}, BRZ_STILL, BRZ_RGBA32F, true, BRZ_HASH_SEAL, .encode = brz_encode_exr},
    {"raw", {".raw", ".rgba"}, BRZ_STILL, BRZ_RGBA8, true, .seal = BRZ_UNSEALED},
    {"apng", {".apng", ".png"}, BRZ_ANIMATED_PNG, BRZ_RGBA8, true, .seal = BRZ_PNG_SEAL},
    {"gif", {".gif"}, BRZ_VIDEO, BRZ_RGBA8, false, BRZ_HASH_SEAL,
     .ffmpeg = gif_options, .add_note = brz_add_gif_note},
    {"mp4", {".mp4"}, BRZ_VIDEO, BRZ_RGBA8, false, BRZ_HASH_SEAL,
     .ffmpeg = mp4_options, .add_note = brz_add_mp4_note, .even_sides = true},
    {"webm", {".webm"}, BRZ_VIDEO, BRZ_RGBA8, true, BRZ_HASH_SEAL,
     .ffmpeg = webm_options, .add_note = brz_add_webm_note},
};
// clang-format on

_Static_assert(sizeof((const char *[]){BRZ_FORMAT_NAMES}) / sizeof(char *) == BRZ_COUNT(formats),
               "every format has a name on the command line");

const brz_format *brz_format_named(const char *name)
{
    for (int i = 0; i < BRZ_COUNT(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

bool brz_format_fits_path(const brz_format *format, const char *path)
{
    return brz_path_has_extension(path, format->extensions[0]) ||
           (format->extensions[1] && brz_path_has_extension(path, format->extensions[1]));
}

const brz_format *brz_format_of_path(const char *path)
{
    for (int i = 0; i < BRZ_COUNT(formats); i++)
        if (brz_format_fits_path(&formats[i], path))
            return &formats[i];
    return NULL;
}

const char *brz_format_extensions(brz_arena *arena)
{
    const char *list = formats[0].extensions[0];
    for (int i = 1; i < BRZ_COUNT(formats); i++)
        if (!strstr(list, formats[i].extensions[0]))
            list = brz_arena_printf(arena, "%s, %s", list, formats[i].extensions[0]);
    return list;
}
