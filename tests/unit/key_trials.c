#include "key_trials.h"

#include "scene/scene.h"

#include <fnmatch.h>
#include <string.h>

/* JSON here has ' for ". The first object is the one on trial. */
static const char stage[] =
    "{'render': {'size': [40, 30], 'fps': 5, 'frames': 8, 'steps_per_second': 20, 'antialias': 1},"
    " 'camera': {'position': [0.5, 2.5, 5], 'rotation': [-15, 0, 0]},"
    " 'world': {'palette': {'rock': {'texture': 'builtin:leaves'}, 'other': {}},"
    "  'fill': [{'min': [-1.5, 0, -1], 'max': [-0.5, 1.5, 0], 'block': 'rock'},"
    "           {'min': [-4, -1, -3], 'max': [4, 0, 3], 'block': 'rock'}]},"
    " 'materials': {'paint': {'texture': 'builtin:smoke', 'color': [1, 0.7, 0.4]},"
    "               'other': {'texture': 'builtin:star'}},"
    " 'objects': [{'type': 'group'},"
    "  {'type': 'emitter', 'name': 'dust', 'material': 'paint', 'position': [0.5, 0.2, 0.5],"
    "   'size': 1, 'lifetime': 1, 'speed': 2, 'force_fields': true, 'collision': true},"
    "  {'type': 'point_light', 'name': 'lamp', 'position': [1, 2, 1], 'intensity': 3}]}";

#define SHADER(uniform, color)                                                                     \
    "#version 150\nuniform " uniform ";\nin vec2 texCoord0;\nout vec4 fragColor;\n"                \
    "void main() { fragColor = " color "; }"

static const brz_memory_file files[] = {
#define FILE_OF(name, text)                                                                        \
    {                                                                                              \
        name, text, sizeof text - 1                                                                \
    }
    FILE_OF("a.vox", "VOX \x96\0\0\0SIZE\x0c\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
                     "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\x24"),
    FILE_OF("a.fsh", SHADER("float Gain = 1.0", "Gain * vec4(texCoord0, 0, 1)")),
    FILE_OF("b.fsh", SHADER("float Gain = 1.0", "Gain * vec4(0.3)")),
    FILE_OF("samplers.fsh", SHADER("sampler2D Extra", "texture(Extra, texCoord0 * 1.5)")),
    FILE_OF("curves.fsh", SHADER("sampler2D SamplerCurve", "texture(SamplerCurve, vec2(0)).rrrr")),
    FILE_OF("gradients.fsh",
            SHADER("sampler2D SamplerGradient", "texture(SamplerGradient, vec2(0))")),
    FILE_OF("a.vsh",
            "#version 150\nin vec3 Position;\nout vec2 texCoord0;\n"
            "void main() { texCoord0 = vec2(0.5); gl_Position = vec4(Position.xy, 0, 4); }"),
    FILE_OF("b.json", "{\"fragment\": \"a\"}"),
    FILE_OF("c.json", "{\"fragment\": \"b\"}"),
    FILE_OF("d.json",
            "{\"frames\": {\"dust\": {\"frame\": {\"x\": 9, \"y\": 9, \"w\": 9, \"h\": 9}}}}"),
    FILE_OF("a.json",
            "{\"frames\": {\"dust\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 40, \"h\": 40}},"
            "\"other\": {\"frame\": {\"x\": 20, \"y\": 9, \"w\": 9, \"h\": 9}}}}"),
};

/* Settings for the keys whose names fit a pattern, in order. @ is the path of the key's table. */
static const char *const contexts[][2] = {
#include "key_contexts.inc"
};

static const char *const values[] = {"0.3",
                                     "3",
                                     "0",
                                     "40",
                                     "1",
                                     "2",
                                     "true",
                                     "false",
                                     "[0.7, 0.4, 0.2]",
                                     "[2, 2]",
                                     "[0.3, 0.6]",
                                     "[30, 50, 20]",
                                     "[0.2, 0.1, 0.7, 0.6]",
                                     "[-2, -1, 0]",
                                     "other",
                                     "dust",
                                     "builtin:bricks",
                                     "builtin:ring",
                                     "builtin:sphere",
                                     "a.vox",
                                     "b.fsh",
                                     "additive",
                                     "linear",
                                     "local",
                                     "world",
                                     "opacity",
                                     "{'object': 'lamp'}",
                                     "builtin:cube",
                                     "[-2, 1, 1, 9]",
                                     "[1, 2, 9, 9]",
                                     "a.vsh",
                                     "c.json",
                                     "b.json",
                                     "{'Gain': 2}",
                                     "d.json",
                                     "[{'curve': [[0, 0.2], [1, 1]]}]",
                                     "[{'curve': [[0, '#402000'], [1, '#ffffff']]}]",
                                     "{'curve': [[0, '#402000'], [1, '#ffffff']]}",
                                     "{'output': {'color': [0, 1, 0]}}"};

static char *with_quotes(brz_arena *arena, const char *text)
{
    char *json = brz_arena_printf(arena, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

const char *trial_value(brz_arena *arena, const key_trial *trial, int n)
{
    const brz_field *field = trial->field;
    if (field->type == BRZ_CHOICE)
        return field->choices[n];
    return n < BRZ_COUNT(values) ? with_quotes(arena, values[n]) : NULL;
}

brz_scene *load_trial(const settings *changes, brz_error *error)
{
    brz_arena arena = {0};
    brz_scene *scene = brz_scene_load(&(brz_load_desc){.text = with_quotes(&arena, stage),
                                                       .overrides = changes->items,
                                                       .override_count = changes->count,
                                                       .files = files,
                                                       .file_count = BRZ_COUNT(files)},
                                      error);
    brz_arena_free(&arena);
    return scene;
}

typedef struct lister {
    brz_arena *arena;
    key_trials trials;
} lister;

/* `text` holds settings with semicolons between them. */
static void add_settings(lister *list, settings *to, const char *text, const char *path)
{
    for (char *rest = with_quotes(list->arena, text), *one; (one = strsep(&rest, ";"));)
        to->items[to->count++] =
            *one == '@' ? brz_arena_printf(list->arena, "%s%s", path, one + 1) : one;
}

static settings context_for(lister *list, settings context, const char *name, const char *path)
{
    for (int i = 0; i < BRZ_COUNT(contexts); i++)
        if (fnmatch(contexts[i][0], name, FNM_EXTMATCH) == 0)
            add_settings(list, &context, contexts[i][1], path);
    return context;
}

static void list_table(lister *list, const brz_table *table, const char *path, settings context);

static void list_rows(lister *list, const brz_table *table, const char *owner, unsigned kinds,
                      const char *path, settings context)
{
    for (const brz_field *field = table->fields + table->typed; brz_is_row(field); field++) {
        if (!brz_field_applies(field, kinds))
            continue;
        if (!field->key) {
            list_rows(list, field->table, owner, kinds, path, context);
            continue;
        }
        key_trial trial = {
            brz_arena_printf(list->arena, "%s.%s", owner, field->key),
            brz_arena_printf(list->arena, "%s%s%s", path, *path ? "." : "", field->key), field};
        trial.context = context_for(list, context, trial.name, path);
        if (field->type == BRZ_MODULE)
            add_settings(list, &trial.context, "@=true", trial.path);
        if (field->type == BRZ_LIST && fnmatch("@(objects|fill|section)", field->key, FNM_EXTMATCH))
            add_settings(list, &trial.context, "@=[{}]", trial.path);
        const char *item = field->type == BRZ_LIST               ? ".0"
                           : field->type != BRZ_MAP              ? ""
                           : field->table == &brz_material_table ? ".paint"
                           : field->table == &brz_block_table    ? ".rock"
                                                                 : ".Extra";
        if (!field->table)
            *BRZ_PUSH(&list->trials) = trial;
        else if (field->table != table) /* children are objects again */
            list_table(list, field->table, brz_arena_printf(list->arena, "%s%s", trial.path, item),
                       trial.context);
    }
}

static void list_table(lister *list, const brz_table *table, const char *path, settings context)
{
    if (!table->typed)
        list_rows(list, table, table->name, 0, path, context_for(list, context, table->name, path));
    for (int kind = 0; table->typed && table->fields->choices[kind]; kind++) {
        const char *type = table->fields->choices[kind];
        const char *name = brz_arena_printf(list->arena, "%s:%s", table->name, type);
        settings typed = context;
        add_settings(list, &typed,
                     brz_arena_printf(list->arena, "@.%s=%s", table->fields->key, type), path);
        list_rows(list, table, name, BRZ_KIND(kind), path, context_for(list, typed, name, path));
    }
}

key_trials list_key_trials(brz_arena *arena)
{
    lister list = {.arena = arena};
    list_table(&list, &brz_scene_table, "", (settings){0});
    return list.trials;
}
