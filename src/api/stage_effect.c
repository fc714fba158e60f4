/* Runs an effect once, to see where it goes and for how long. */
#include "api/stage.h"
#include "import/compose.h"
#include "sim/simulation.h"

enum { LOOKS_A_SECOND = 10, MOST_SECONDS = 20, MOST_LOOKS = MOST_SECONDS * LOOKS_A_SECOND };
enum { EARLY_LOOKS = 4, BALLS_A_LOOK = 96, FARTHEST = 2000, WIDEST_FLOOR = 128 };
#define SPARE 0.003f /* the share of the effect that may leave by each side of the picture */
#define FAINTEST 0.002f

/* The effect goes round a circle in 3 seconds, facing the way it goes: its own +Z. */
static const char carrier[] =
    "{\"type\": \"group\", \"name\": \"orbit\","
    " \"rotation\": {\"keys\": [[0, [0, 0, 0]], [3000, [0, 360000, 0]]]},"
    " \"children\": [{\"type\": \"group\", \"name\": \"effect\", \"position\": [-2, 0, 0]}]}";

static const char dusk[] =
    "{\"render\": {\"preset\": \"photon\", \"background\": \"#1b2029\", \"bloom\": {\"threshold\": "
    "1.001}}, \"camera\": {}, \"world\": {\"ambient\": [0.36, 0.38, 0.44]}}";

typedef struct survey {
    brz_balls all;
    float lowest_birth, lowest_early; /* at the first look, and in the first few */
    float shown[MOST_LOOKS + 1];      /* the weight at each look */
    int first_shown, last_shown;
    int picture_size[2];
    double fps;
    bool transparent;
} survey;

static void add_ball(brz_balls *balls, vec3s position, float radius, float strength)
{
    if (strength > FAINTEST && radius > 0 && glms_vec3_norm(position) + radius < FARTHEST)
        *BRZ_PUSH(balls) = (brz_ball){position, radius, strength * radius * radius};
}

/* A quad or a mesh, in its own axes. */
typedef struct outline {
    vec3s reach;   /* from its origin, along each axis */
    float corners; /* how much farther its farthest point is than the longest reach */
} outline;

static outline outline_of(const brz_particles *group)
{
    if (group->form != BRZ_MESHES)
        return (outline){brz_vec3(0.5f, 0.5f, 0), 1};
    vec3s reach = brz_vec3(1e-6f, 1e-6f, 1e-6f);
    float radius = 0;
    for (int i = 0; i < group->mesh->vertex_count; i++) {
        vec3s at = group->mesh->vertices[i].position;
        reach = glms_vec3_maxv(reach, glms_vec3_maxv(at, glms_vec3_negate(at)));
        radius = BRZ_MAX(radius, glms_vec3_norm(at));
    }
    return (outline){reach, radius / glms_vec3_max(reach)};
}

/* As balls at the ends of its axes, so that a ring on the ground is not taken for a globe. */
static void add_shaped(brz_balls *balls, const brz_particles *group, int i, outline shape,
                       float strength)
{
    int axes = group->form == BRZ_MESHES ? 3 : 2;
    vec3s reach = {0};
    for (int axis = 0; axis < axes; axis++)
        reach.raw[axis] = shape.reach.raw[axis] * glms_vec3_norm(brz_vec3_in(group->axes[axis], i));
    float longest = glms_vec3_max(reach), thickness = BRZ_MAX(glms_vec3_min(reach), longest / 32);
    float slimness = longest / thickness;
    for (int end = 0; end < 2 * axes && longest > 0 && strength > FAINTEST; end++) {
        vec3s way = brz_unit(brz_vec3_in(group->axes[end / 2], i), brz_vec3(0, 0, 0));
        float distance = BRZ_MAX(reach.raw[end / 2] - thickness, 0) * (end % 2 ? -1 : 1);
        add_ball(balls, brz_along(brz_vec3_in(group->position, i), way, distance),
                 thickness * shape.corners, strength * slimness * slimness / (2 * axes));
    }
}

static void add_particles(brz_balls *balls, const brz_particles *group)
{
    int stride = 1 + group->count / BALLS_A_LOOK;
    outline shape = outline_of(group);
    for (int i = 0; i < group->count; i += stride) {
        float strength = BRZ_MIN(group->color[3][i], 1) * stride;
        if (group->form == BRZ_BILLBOARDS)
            add_ball(balls, brz_vec3_in(group->position, i),
                     BRZ_MAX(fabsf(group->size[0][i]), fabsf(group->size[1][i])) / 2, strength);
        else
            add_shaped(balls, group, i, shape, strength);
    }
}

static void add_ribbon(brz_balls *balls, const brz_ribbon *ribbon, int copies)
{
    int stride = 1 + ribbon->rings / 8;
    for (int i = 0; i < ribbon->rings; i += stride) {
        const brz_ribbon_vertex *ring = &ribbon->vertices[i * ribbon->ring_size];
        vec3s a = ring->position, b = ring[ribbon->ring_size / 2].position;
        add_ball(balls, glms_vec3_center(a, b), glms_vec3_distance(a, b) / 2,
                 BRZ_MIN(ring->color[3], 1) * copies);
    }
}

static void add_snapshot(brz_balls *balls, const brz_snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->particles.count; i++)
        add_particles(balls, &snapshot->particles.items[i]);
    size_t stride = 1 + snapshot->ribbons.count / 16;
    for (size_t i = 0; i < snapshot->ribbons.count; i += stride)
        add_ribbon(balls, &snapshot->ribbons.items[i], (int)stride);
    for (size_t i = 0; i < snapshot->fogs.count; i++) {
        const brz_pose *pose = &snapshot->fogs.items[i].pose;
        add_ball(balls, pose->position,
                 glms_vec3_norm(glms_mat3_mulv(pose->axes, brz_vec3(0.5f, 0.5f, 0.5f))), 1);
    }
    /* A light shows on the floor; it has a say only if little else does. */
    for (size_t i = 0; i < snapshot->lights.count; i += 1 + snapshot->lights.count / 8)
        add_ball(balls, snapshot->lights.items[i].position,
                 BRZ_MIN(snapshot->lights.items[i].range / 4, 1), 20 * FAINTEST);
}

static bool is_empty(const brz_snapshot *snapshot)
{
    return !snapshot->particles.count && !snapshot->ribbons.count && !snapshot->lights.count &&
           !snapshot->fogs.count;
}

static void record(survey *seen, const brz_ball *ball, int look)
{
    seen->shown[look] += ball->weight;
    seen->last_shown = look;
    if (look == seen->first_shown)
        seen->lowest_birth = BRZ_MIN(seen->lowest_birth, ball->position.y);
    if (look < seen->first_shown + EARLY_LOOKS)
        seen->lowest_early = BRZ_MIN(seen->lowest_early, ball->position.y);
}

static bool watch(const brz_scene *scene, const brz_effect_traits *traits, survey *seen,
                  brz_error *error)
{
    /* What repeats is shown for a few seconds; what does not, until it is over. */
    double seconds =
        traits->cycle ? BRZ_MAX(BRZ_CLAMP(traits->cycle, 3, 6), traits->length + 1) : MOST_SECONDS;
    brz_simulation *simulation = brz_simulation_create(scene);
    brz_snapshot snapshot = {0};
    bool ok = brz_simulation_may_reach(simulation, BRZ_MIN(seconds, MOST_SECONDS), error);
    for (int look = 0; ok && look < BRZ_MIN(seconds * LOOKS_A_SECOND, MOST_LOOKS); look++) {
        double time = (look + 0.5) / LOOKS_A_SECOND;
        ok = brz_simulation_snapshot(simulation, time, &snapshot, error);
        if (!ok || (!traits->cycle && time > traits->length && is_empty(&snapshot)))
            break;
        size_t first = seen->all.count;
        add_snapshot(&seen->all, &snapshot);
        if (first == 0)
            seen->first_shown = look;
        for (size_t i = first; i < seen->all.count; i++)
            record(seen, &seen->all.items[i], look);
    }
    brz_snapshot_free(&snapshot);
    brz_simulation_free(simulation);
    return ok;
}

static bool rehearse(const brz_sources *sources, const char *file, const cJSON *staging,
                     const cJSON *effect, const brz_effect_traits *traits, survey *seen,
                     brz_error *error)
{
    brz_scene *scene = brz_staging_rehearse(sources, file, staging, effect, error);
    if (!scene)
        return false;
    free(seen->all.items);
    *seen = (survey){.picture_size = {scene->render.size[0], scene->render.size[1]},
                     .fps = scene->render.fps,
                     .transparent = scene->render.background.transparent};
    bool ok = watch(scene, traits, seen, error);
    brz_scene_free(scene);
    if (!seen->all.count)
        add_ball(&seen->all, brz_vec3(0, 0, 0), 1, 1);
    return ok;
}

static float extent(const survey *seen, vec3s way)
{
    return brz_staging_reach(&seen->all, way, SPARE) +
           brz_staging_reach(&seen->all, glms_vec3_negate(way), SPARE);
}

static float width_of(const survey *seen)
{
    return BRZ_MAX(extent(seen, brz_vec3(1, 0, 0)), extent(seen, brz_vec3(0, 0, 1)));
}

/* Under all of the effect, unless that falls: then it needs something to land on. */
static double floor_height(const survey *seen, const brz_effect_traits *traits)
{
    float lowest = -brz_staging_reach(&seen->all, brz_vec3(0, -1, 0), SPARE);
    if (traits->lies_flat)
        lowest = BRZ_MAX(lowest, seen->lowest_birth);
    else if (traits->falls)
        lowest = BRZ_MAX(lowest, seen->lowest_early);
    return floor(2 * (BRZ_MIN(lowest, 0) - 0.01)) / 2;
}

/* The floor hides what has fallen through it. */
static void forget_below(brz_balls *balls, double height)
{
    size_t kept = 0;
    for (size_t i = 0; i < balls->count; i++)
        if (balls->items[i].position.y + balls->items[i].radius > height)
            balls->items[kept++] = balls->items[i];
    balls->count = kept ? kept : balls->count;
}

static void put_floor(cJSON *world, double height, vec3s centre, float radius)
{
    cJSON *block = brz_put_object(brz_put_object(world, "palette"), "floor");
    brz_put_text(block, "texture", "builtin:stone_bricks");
    brz_put_text(block, "filter", "pixel");
    cJSON *fill = brz_append(brz_put(world, "fill", cJSON_CreateArray()), cJSON_CreateObject());
    brz_put(fill, "min",
            BRZ_NUMBERS(floorf(centre.x - radius), height - 0.5, floorf(centre.z - radius)));
    brz_put(fill, "max", BRZ_NUMBERS(ceilf(centre.x + radius), height, ceilf(centre.z + radius)));
    brz_put_text(fill, "block", "floor");
}

/* The frames by which a quarter, a half and three quarters of the effect have been seen. */
static void put_golden(cJSON *staging, const survey *seen)
{
    cJSON *golden = brz_put_object(staging, "golden"), *frames = brz_put_list(golden, "frames");
    brz_put(golden, "size", BRZ_NUMBERS(320, 180));
    double total = 0, so_far = 0, before = -1;
    for (int look = 0; look <= seen->last_shown; look++)
        total += seen->shown[look];
    for (int look = 0, quarters = 1; look <= seen->last_shown && quarters < 4; look++) {
        double frame = floor((look + 0.5) / LOOKS_A_SECOND * seen->fps);
        so_far += seen->shown[look];
        if (so_far >= total * quarters / 4 && frame > before) {
            brz_append(frames, brz_number(before = frame));
            quarters++;
        }
    }
}

static void put_view(cJSON *staging, const survey *seen, double height)
{
    cJSON *world = brz_put_object(staging, "world");
    float tall = extent(seen, brz_vec3(0, 1, 0));
    float wide = width_of(seen);
    brz_framing framing = brz_staging_camera(staging, &seen->all, SPARE, tall < wide / 2 ? 30 : 18,
                                             seen->picture_size);
    /* The floor has faded into the background before it ends. */
    float radius = BRZ_MIN(ceilf(2 * framing.distance + 2), WIDEST_FLOOR);
    put_floor(world, height, framing.target, radius);
    cJSON *fog = brz_put_object(world, "distance_fog");
    brz_put_number(fog, "start", ceilf(framing.distance + wide / 2));
    brz_put_number(fog, "end", ceilf(framing.distance + BRZ_MAX(radius * 0.85f, wide)) + 1);
    if (seen->transparent)
        brz_put_flag(world, "visible", false);
    brz_put_number(brz_put_object(staging, "render"), "duration",
                   (seen->last_shown + 1.0) / LOOKS_A_SECOND);
    put_golden(staging, seen);
}

cJSON *brz_staging_for_effect(const brz_sources *sources, const char *file, const cJSON *effect,
                              const brz_effect_traits *traits, brz_error *error)
{
    cJSON *staging = cJSON_Parse(dusk);
    if (traits->needs_motion)
        brz_put(staging, "carrier", cJSON_Parse(carrier));
    survey seen = {0};
    bool ok = rehearse(sources, file, staging, effect, traits, &seen, error);
    double height = ok ? floor_height(&seen, traits) : 0;
    if (ok && traits->collides &&
        brz_staging_reach(&seen.all, brz_vec3(0, -1, 0), SPARE) > -height) {
        put_floor(brz_put_object(staging, "world"), height, brz_vec3(0, 0, 0),
                  BRZ_MIN(2 * width_of(&seen) + 2, WIDEST_FLOOR));
        ok = rehearse(sources, file, staging, effect, traits, &seen, error);
    }
    if (ok) {
        forget_below(&seen.all, seen.transparent ? -INFINITY : height);
        put_view(staging, &seen, height);
    } else {
        cJSON_Delete(staging);
        staging = NULL;
    }
    free(seen.all.items);
    return staging;
}
