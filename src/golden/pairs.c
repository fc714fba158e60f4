#include "golden/pairs.h"

#include "base/file.h"
#include "base/parallel.h"
#include "golden/paths.h"
#include "image/decode.h"
#include "output/atomic.h"

#include <omp.h>
#include <string.h>
#include <sys/stat.h>

static const char heat_map_note[] = "brazier heat map";

typedef struct comparison {
    const brz_pairs_desc *desc;
    brz_results *results;
    bool folders;
    brz_names names[2]; /* of the images in each folder */
} comparison;

/* Formats that cannot be read are listed too: passing over them would hide a difference. */
static bool is_image(const char *name)
{
    static const char *const extensions[] = {
        ".png", ".jpg", ".jpeg", ".tga",  ".bmp", ".apng", ".avif", ".dds", ".exr",
        ".gif", ".hdr", ".heic", ".jxl",  ".ktx", ".ktx2", ".pam",  ".pfm", ".pgm",
        ".ppm", ".qoi", ".raw",  ".rgba", ".tif", ".tiff", ".webp"};
    for (int i = 0; i < BRZ_COUNT(extensions); i++)
        if (brz_path_has_extension(name, extensions[i]))
            return true;
    return false;
}

static bool list_images(brz_arena *arena, const char *folder, brz_names *names, brz_error *error)
{
    if (!brz_list_files(arena, folder, names, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++)
        if (is_image(names->items[i]))
            names->items[kept++] = names->items[i];
    names->count = kept;
    return kept || brz_fail(error, BRZ_BAD_INPUT, "%s: the folder holds no images", folder);
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

typedef struct side {
    const char *path; /* NULL if this folder lacks the name */
    brz_bytes bytes;
    brz_image image;
    brz_error error;
} side;

static void decode_side(void *context, int index, int worker)
{
    (void)worker;
    side *one = (side *)context + index;
    if (one->bytes.data)
        brz_still_decode(one->path, one->bytes.data, one->bytes.size, &one->image, &one->error);
}

/* Files with the same bytes share one image. It is still decoded, since both may be damaged. */
static void read_sides(side sides[2])
{
    const brz_bytes *a = &sides[0].bytes, *b = &sides[1].bytes;
    for (int i = 0; i < 2; i++)
        if (sides[i].path)
            brz_file_read(sides[i].path, &sides[i].bytes, &sides[i].error);
    bool twins = a->data && b->data && a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
    brz_parallel_for(twins ? 1 : 2, decode_side, sides);
    if (twins)
        sides[1].image = sides[0].image;
    free(a->data);
    free(b->data);
}

/* In a folder, the user did not choose each name, so a map replaces only an earlier map. */
static bool write_heat_map(const comparison *work, brz_case *item, const side sides[2],
                           brz_error *error)
{
    const char *path = work->desc->heat_map;
    if (work->folders) {
        path = brz_arena_printf(&item->arena, "%s%s", brz_path_join(&item->arena, path, item->name),
                                brz_path_has_extension(item->name, ".png") ? "" : ".png");
        if (!brz_may_replace(path, heat_map_note))
            return brz_fail(error, BRZ_CANNOT_WRITE,
                            "%s: exists and is not a heat map; give --diff another folder", path);
    }
    brz_image map = brz_heat_map(&sides[0].image, &sides[1].image);
    brz_encoder encoder = {0};
    bool written =
        brz_encode_png(&encoder, &map, &(brz_encode_desc){.opaque = true, .note = heat_map_note},
                       error) &&
        brz_write_file(path, encoder.file.items, encoder.file.count, error);
    brz_encoder_free(&encoder);
    free(map.pixels);
    return written;
}

static brz_check *judge(const comparison *work, brz_case *item, const side sides[2])
{
    const char *folders[2] = {work->desc->expected, work->desc->actual};
    for (int i = 0; i < 2; i++) {
        if (!sides[i].path)
            return brz_case_add(item, i ? BRZ_MISSING : BRZ_UNEXPECTED, NULL,
                                brz_arena_printf(&item->arena, "only in %s", folders[!i]));
        if (!sides[i].image.pixels)
            return brz_case_add(item, BRZ_UNREADABLE, NULL, sides[i].error.message);
    }
    return brz_case_compare(item, NULL, &sides[0].image, &sides[1].image);
}

static void compare_pair(void *context, int index, int worker)
{
    (void)worker;
    const comparison *work = context;
    brz_case *item = &work->results->cases.items[index];
    double start = omp_get_wtime();
    side sides[2] = {{.path = work->desc->expected}, {.path = work->desc->actual}};
    for (int i = 0; work->folders && i < 2; i++)
        sides[i].path = brz_names_have(&work->names[i], item->name)
                            ? brz_path_join(&item->arena, sides[i].path, item->name)
                            : NULL;
    read_sides(sides);
    item->tolerance = work->desc->tolerance;
    brz_check *check = judge(work, item, sides);
    brz_results_illustrate(work->results, check, &sides[0].image, &sides[1].image);
    brz_error error;
    if (work->desc->heat_map &&
        (work->folders ? check->difference.differing : check->difference.pixels) &&
        !write_heat_map(work, item, sides, &error))
        brz_case_add(item, BRZ_UNWRITABLE, "heat map", error.message);
    if (sides[1].image.pixels != sides[0].image.pixels)
        free(sides[1].image.pixels);
    free(sides[0].image.pixels);
    item->seconds = omp_get_wtime() - start;
    brz_results_finish(work->results, item);
}

static bool add_folders(comparison *work, brz_error *error)
{
    brz_arena *arena = &work->results->arena;
    if (!list_images(arena, work->desc->expected, &work->names[0], error) ||
        !list_images(arena, work->desc->actual, &work->names[1], error))
        return false;
    for (int i = 0; i < 2; i++)
        for (size_t n = 0; n < work->names[i].count; n++)
            if (i == 0 || !brz_names_have(&work->names[0], work->names[1].items[n]))
                brz_results_add(work->results, work->names[i].items[n]);
    return true;
}

/* Whether writing at `target` could replace `input`, or something in it. */
static bool overlaps(brz_arena *arena, const char *target, const char *input)
{
    for (char *path = brz_path_absolute(arena, target); *path; *strrchr(path, '/') = '\0')
        if (same_file(path, input))
            return true;
    return false;
}

static bool check_arguments(const brz_pairs_desc *desc, brz_arena *arena, brz_error *error)
{
    const char *paths[2] = {desc->expected, desc->actual};
    for (int i = 0; i < 2; i++) {
        if (brz_is_folder(paths[i]) && !brz_is_folder(paths[!i]))
            return brz_fail(error, BRZ_BAD_INPUT,
                            "%s is a folder and %s is not; give two images or two folders",
                            paths[i], paths[!i]);
        if (desc->heat_map && overlaps(arena, desc->heat_map, paths[i]))
            return brz_fail(error, BRZ_BAD_INPUT,
                            "--diff %s would write into %s; choose another place", desc->heat_map,
                            paths[i]);
    }
    if (desc->heat_map && !brz_is_folder(paths[0]) &&
        !brz_path_has_extension(desc->heat_map, ".png"))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "--diff %s: the heat map is a PNG; end its name in .png", desc->heat_map);
    return true;
}

bool brz_compare_pairs(const brz_pairs_desc *desc, brz_results *results, brz_error *error)
{
    comparison work = {.desc = desc, .results = results, .folders = brz_is_folder(desc->expected)};
    bool ready =
        check_arguments(desc, &results->arena, error) &&
        (work.folders ? add_folders(&work, error) : brz_results_add(results, desc->actual) != NULL);
    if (ready)
        brz_parallel_for((int)results->cases.count, compare_pair, &work);
    free(work.names[0].items);
    free(work.names[1].items);
    return ready;
}
