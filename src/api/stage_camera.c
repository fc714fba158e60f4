#include "api/stage.h"
#include "import/compose.h"

enum { FOV = 40, YAW = 30 };
#define MARGIN 1.08f

static float reach_of(const brz_ball *ball, vec3s way)
{
    return glms_vec3_dot(ball->position, way) + ball->radius;
}

float brz_staging_reach(const brz_balls *balls, vec3s way, float spare)
{
    enum { BINS = 1024 };
    float low = INFINITY, high = -INFINITY;
    double total = 0, weights[BINS + 1] = {0};
    for (size_t i = 0; i < balls->count; i++) {
        float reach = reach_of(&balls->items[i], way);
        low = BRZ_MIN(low, reach);
        high = BRZ_MAX(high, reach);
        total += balls->items[i].weight;
    }
    float step = BRZ_MAX(high - low, 1e-3f) / BINS;
    for (size_t i = 0; i < balls->count; i++)
        weights[(int)brz_clamp((high - reach_of(&balls->items[i], way)) / step, 0, BINS)] +=
            balls->items[i].weight;
    int spared = 0;
    for (double left = total * spare; spared < BINS && weights[spared] < left;)
        left -= weights[spared++];
    return high - spared * step;
}

/* Two opposite sides of the view are planes that touch the balls. Where they meet is the
   nearest place for the eye: `offset` along `side` and `depth` along `back`. */
static void fit_sides(const brz_balls *balls, float spare, vec3s side, vec3s back, float slope,
                      float *offset, float *depth)
{
    float length = sqrtf(1 + slope * slope), reach[2];
    for (int i = 0; i < 2; i++) {
        vec3s normal = brz_along(glms_vec3_scale(side, i ? -1 : 1), back, slope);
        reach[i] = length * brz_staging_reach(balls, glms_vec3_scale(normal, 1 / length), spare);
    }
    *offset = (reach[0] - reach[1]) / 2;
    *depth = (reach[0] + reach[1]) / (2 * slope);
}

static cJSON *rounded_point(vec3s point)
{
    return BRZ_NUMBERS(round(point.x * 100.0) / 100, round(point.y * 100.0) / 100,
                       round(point.z * 100.0) / 100);
}

brz_framing brz_staging_camera(cJSON *staging, const brz_balls *balls, float spare, float pitch,
                               const int picture_size[2])
{
    float level = brz_cos_turns(pitch / 360);
    vec3s right = brz_vec3(brz_cos_turns(YAW / 360.0), 0, -brz_sin_turns(YAW / 360.0));
    vec3s back = brz_vec3(-right.z * level, brz_sin_turns(pitch / 360), right.x * level);
    vec3s up = glms_vec3_cross(back, right);
    float slope = brz_tan(FOV * BRZ_PI / 360) / MARGIN, x, y, depth_for_x, depth_for_y;
    fit_sides(balls, spare, right, back, slope * picture_size[0] / picture_size[1], &x,
              &depth_for_x);
    fit_sides(balls, spare, up, back, slope, &y, &depth_for_y);

    float nearest = brz_staging_reach(balls, back, spare);
    float middle = (nearest - brz_staging_reach(balls, glms_vec3_negate(back), spare)) / 2;
    float depth = BRZ_MAX(BRZ_MAX(depth_for_x, depth_for_y), nearest + 0.5f);
    vec3s axis = brz_along(glms_vec3_scale(right, x), up, y);
    brz_framing framing = {brz_along(axis, back, middle), depth - middle};

    cJSON *camera = brz_put_object(staging, "camera");
    brz_put(camera, "position", rounded_point(brz_along(axis, back, depth)));
    brz_put(camera, "look_at", rounded_point(framing.target));
    brz_put_number(camera, "fov", FOV);
    if (framing.distance > 250)
        brz_put_number(camera, "far", BRZ_MIN(ceilf(framing.distance * 4), 1e6f));
    return framing;
}
