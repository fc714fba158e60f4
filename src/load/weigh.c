#include "load/weigh.h"

#include "scene/easing.h"
#include "scene/expression.h"
#include "scene/value_forms.h"

static int pieces_of(const cJSON *ease)
{
    static const char *const names[] = {BRZ_EASE_NAMES};
    for (int i = 0; cJSON_IsString(ease) && i < BRZ_COUNT(names); i++)
        if (strcmp(ease->valuestring, names[i]) == 0)
            return brz_ease_pieces(i);
    return cJSON_IsArray(ease) ? brz_ease_pieces(BRZ_EASE_TIMING) : 1;
}

static size_t curve_bytes(const cJSON *form, const cJSON *points)
{
    int usual = pieces_of(brz_json_get(form, "ease"));
    size_t segments = 1;
    for (const cJSON *point = points->child; point && point->next; point = point->next) {
        const cJSON *own = cJSON_GetArrayItem(point, 2);
        segments += own ? pieces_of(own) : usual;
    }
    return segments * sizeof(brz_segment);
}

static size_t form_bytes(const cJSON *json)
{
    const brz_form_row *row = cJSON_IsObject(json) ? brz_form_in(json) : NULL;
    const cJSON *body = row ? brz_json_get(json, row->name) : NULL;
    if (body && row->form == BRZ_EXPRESSION && cJSON_IsString(body))
        return brz_expression_bytes(body->valuestring);
    return body && row->form & BRZ_SEGMENTED ? curve_bytes(json, body) : 0;
}

bool brz_weigh_keys(brz_reader *reader, const cJSON *json, const brz_path *path, size_t *bytes)
{
    *bytes += form_bytes(json);
    if (!brz_check_key_bytes(reader, path, *bytes))
        return false;
    int index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        brz_path step = {path, item->string, index++};
        if (item->child && !(item->string && brz_is_comment(item)) &&
            !brz_weigh_keys(reader, item, &step, bytes))
            return false;
    }
    return true;
}
