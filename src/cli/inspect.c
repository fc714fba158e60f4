#include "api/shot.h"
#include "cli/command.h"
#include "light/probe.h"
#include "sim/simulation.h"

#include <math.h>

static struct {
    int frame;
    bool particles;
    const char *probe;
} given;

static const cli_option options[] = {
    {"frame", "N", "The frame to describe. The default is 0.", .integer = &given.frame, .min = 0,
     .max = BRZ_MAX_FRAMES - 1},
    {"particles", NULL, "List every live particle.", .flag = &given.particles},
    {"probe", "X,Y,Z",
     "Add each light's falloff, cone and visibility at this point, and their sum.",
     .text = &given.probe},
    {0},
};

/* The shortest decimal that gives the float back: 0.1, and not 0.10000000149. */
static double shortest(float value)
{
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value)
            break;
    }
    return strtod(text, NULL);
}

static void add_float(cJSON *json, const char *key, float value)
{
    cJSON_AddNumberToObject(json, key, shortest(value));
}

/* `origin` takes a position out of render space, or is NULL. */
static void add_vector(cJSON *json, const char *key, vec3s vector, const int *origin)
{
    double numbers[3];
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] = shortest(vector.raw[axis]) + (origin ? origin[axis] : 0);
    cJSON_AddItemToObject(json, key, cJSON_CreateDoubleArray(numbers, 3));
}

static cJSON *append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static vec3s vector_at(const float *const columns[3], int i)
{
    return (vec3s){{columns[0][i], columns[1][i], columns[2][i]}};
}

static void add_particle(cJSON *json, const brz_emitter_report *emitter, int i, const int *origin)
{
    const brz_particles *particles = &emitter->particles;
    cJSON_AddNumberToObject(json, "id", particles->id[i]);
    add_vector(json, "position", vector_at(particles->position, i), origin);
    add_vector(json, "velocity", vector_at(particles->velocity, i), NULL);
    add_float(json, "age", particles->age[i]);
    add_float(json, "size", particles->size[0][i]);
    add_vector(json, "color", vector_at(particles->color, i), NULL);
    add_float(json, "alpha", particles->color[3][i]);
    cJSON_AddBoolToObject(json, "light", emitter->shines[i]);
}

static void add_emitter(cJSON *json, const brz_emitter_report *emitter, const int *origin)
{
    cJSON_AddStringToObject(json, "name", emitter->name);
    cJSON_AddNumberToObject(json, "alive", emitter->particles.count);
    cJSON_AddNumberToObject(json, "lights", emitter->lights);
    cJSON *list = given.particles ? cJSON_AddArrayToObject(json, "particles") : NULL;
    for (int i = 0; list && i < emitter->particles.count; i++)
        add_particle(append_object(list), emitter, i, origin);
}

static void add_light(cJSON *json, const brz_light *light, const int *origin)
{
    static const char *const kinds[] = {[BRZ_POINT_SOURCE] = "point",
                                        [BRZ_SPOT_SOURCE] = "spot",
                                        [BRZ_SUN] = "directional",
                                        [BRZ_PANEL] = "area"};
    cJSON_AddStringToObject(json, "type", kinds[light->kind]);
    add_vector(json, "position", light->position, origin);
    if (light->kind != BRZ_POINT_SOURCE)
        add_vector(json, "direction", light->direction, NULL);
    add_vector(json, "color", light->color, NULL);
    add_float(json, "intensity", light->intensity);
    add_float(json, "range", light->range);
    cJSON_AddBoolToObject(json, "shadowed", light->shadowed);
}

static void add_probe(cJSON *json, const double point[3], const brz_probe *probes, int count)
{
    cJSON_AddItemToObject(json, "position", cJSON_CreateDoubleArray(point, 3));
    cJSON *lights = cJSON_AddArrayToObject(json, "lights");
    vec3s sum = {0};
    for (const brz_probe *probe = probes; probe < probes + count; probe++) {
        cJSON *light = append_object(lights);
        add_float(light, "falloff", probe->falloff);
        add_float(light, "cone", probe->cone);
        add_float(light, "visibility", probe->visibility);
        add_vector(light, "arriving", probe->arriving, NULL);
        sum = glms_vec3_add(sum, probe->arriving);
    }
    add_vector(json, "sum", sum, NULL);
}

/* Lights are listed as the budgets leave them, so that a probe's list matches theirs. */
static void add_lighting(cJSON *json, const brz_scene *scene, const brz_snapshot *snapshot,
                         const double point[3])
{
    brz_arena arena = {0};
    brz_probe *probes;
    vec3s place;
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] = (float)(point[axis] - scene->origin[axis]);
    int count = brz_probe_lights(scene, snapshot, place, &arena, &probes);
    cJSON *lights = cJSON_AddArrayToObject(json, "lights");
    for (int i = 0; i < count; i++)
        add_light(append_object(lights), probes[i].light, scene->origin);
    if (given.probe)
        add_probe(cJSON_AddObjectToObject(json, "probe"), point, probes, count);
    brz_arena_free(&arena);
}

static void print_snapshot(const brz_scene *scene, const brz_snapshot *snapshot,
                           const double point[3])
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "frame", given.frame);
    cJSON_AddNumberToObject(json, "time", given.frame / scene->render.fps);
    cJSON_AddNumberToObject(json, "frames", scene->render.frames);
    cJSON_AddNumberToObject(json, "fps", scene->render.fps);
    cJSON_AddItemToObject(json, "size", cJSON_CreateIntArray(scene->render.size, 2));
    cJSON *camera = cJSON_AddObjectToObject(json, "camera");
    add_vector(camera, "position", snapshot->camera.eye, scene->origin);
    add_vector(camera, "forward", snapshot->camera.forward, NULL);
    add_vector(camera, "up", snapshot->camera.up, NULL);
    cJSON *world = cJSON_AddObjectToObject(json, "world");
    cJSON_AddItemToObject(world, "size", cJSON_CreateIntArray(scene->world.voxels.size, 3));
    cJSON_AddNumberToObject(world, "blocks", (double)brz_voxels_count(&scene->world.voxels));
    if (scene->world.file.name)
        cJSON_AddNumberToObject(world, "file_blocks", (double)scene->world_file_blocks);
    cJSON *emitters = cJSON_AddArrayToObject(json, "emitters");
    for (size_t i = 0; i < snapshot->emitters.count; i++)
        add_emitter(append_object(emitters), &snapshot->emitters.items[i], scene->origin);
    add_lighting(json, scene, snapshot, point);
    char *text = cJSON_Print(json);
    if (!text)
        brz_out_of_memory();
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static bool inspect(const brz_scene *scene, const double point[3], brz_error *error)
{
    if (!brz_check_frame(scene, given.frame, error))
        return false;
    brz_simulation *simulation = brz_simulation_create(scene);
    brz_snapshot snapshot = {.details = given.particles};
    bool taken =
        brz_simulation_snapshot(simulation, given.frame / scene->render.fps, &snapshot, error);
    if (taken)
        print_snapshot(scene, &snapshot, point);
    brz_snapshot_free(&snapshot);
    brz_simulation_free(simulation);
    return taken;
}

static bool read_point(const char *text, double point[3])
{
    int length = 0;
    sscanf(text, "%lf ,%lf ,%lf %n", point, point + 1, point + 2, &length);
    return length > 0 && !text[length] &&
           fabs(point[0]) + fabs(point[1]) + fabs(point[2]) <= BRZ_HUGE;
}

static int run(int count, char **inputs)
{
    (void)count;
    double point[3] = {0};
    if (given.probe && !read_point(given.probe, point))
        return cli_usage_error("--probe: expected X,Y,Z, such as 0,1.5,-2, not \"%s\"",
                               given.probe);
    brz_error error;
    brz_load_desc desc = cli_load_desc(inputs[0]);
    brz_scene *scene = brz_scene_load(&desc, &error);
    bool inspected = scene && inspect(scene, point, &error);
    brz_scene_free(scene);
    return inspected ? BRZ_OK : cli_report(&error);
}

const cli_command cli_inspect_command = {
    "inspect",
    "INPUT",
    1,
    1,
    "Describe one frame's emitters and lights, as JSON",
    .options = options,
    .loads_scenes = true,
    .examples = (const cli_example[]){{"inspect fire.json --frame 30 --particles",
                                       "Where every particle is after a second."},
                                      {"inspect fire.json --frame 30 --probe 1,0.5,0",
                                       "The light at a point, to check another engine against."},
                                      {0}},
    .run = run,
};
