#include "golden/showing.h"

#include "api/shot.h"

#include <string.h>

enum { CHOSEN = 5, MOST_GLANCES = 240, GLANCE_SIDE = 128 };

/* Bits, so that a greater number is a better frame to test. A picture alone may be only scenery;
   particles alone may be too small for a glance, or out of view. */
enum { HAS_PARTICLES = 1, HAS_PICTURE = 2 };

bool brz_is_blank(const brz_image *image)
{
    return memcmp(image->pixels, (const char *)image->pixels + 4, brz_image_size(image) - 4) == 0;
}

static int interest(const brz_shot *shot)
{
    bool particles = shot->snapshot.ribbons.count > 0;
    for (size_t i = 0; i < shot->snapshot.emitters.count; i++)
        particles |= shot->snapshot.emitters.items[i].particles.count > 0;
    return (particles ? HAS_PARTICLES : 0) | (brz_is_blank(&shot->image) ? 0 : HAS_PICTURE);
}

/* Renders small pictures all through the scene, and lists the frames that show the most. */
static bool glance(const brz_scene *scene, brz_frames *best, brz_error *error)
{
    brz_scene small = *scene;
    int *size = small.render.size, shrink = (BRZ_MAX(size[0], size[1]) - 1) / GLANCE_SIDE + 1;
    for (int axis = 0; axis < 2; axis++)
        size[axis] = BRZ_MAX(size[axis] / shrink, 1);
    brz_shot shot = {0};
    brz_shot_desc desc = {.scene = &small, .simulation = brz_simulation_create(&small)};
    int glances = BRZ_MIN(scene->render.frames, MOST_GLANCES), highest = 0;
    bool taken = brz_simulation_may_reach(desc.simulation, INFINITY, error);
    for (int i = 0; taken && i < glances; i++) {
        desc.frame = (int)((long)i * scene->render.frames / glances);
        taken = brz_shot_take(&shot, &desc, error);
        if (!taken)
            break;
        int found = interest(&shot);
        if (found > highest) {
            highest = found;
            best->count = 0;
        }
        if (found == highest)
            *BRZ_PUSH(best) = desc.frame;
    }
    brz_shot_free(&shot);
    brz_simulation_free(desc.simulation);
    return taken;
}

bool brz_showing_frames(const brz_scene *scene, brz_frames *frames, brz_error *error)
{
    if (!glance(scene, frames, error))
        return false;
    /* The middle of each fifth, since an effect's first and last moments show the least. */
    size_t count = BRZ_MIN(frames->count, CHOSEN);
    for (size_t i = 0; i < count; i++)
        frames->items[i] = frames->items[(2 * i + 1) * frames->count / (2 * count)];
    frames->count = count;
    return true;
}
