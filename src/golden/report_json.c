#include "golden/reports.h"
#include "golden/text.h"

void brz_json_add_text(cJSON *object, const char *key, const char *text)
{
    brz_arena arena = {0};
    if (text)
        cJSON_AddStringToObject(object, key, brz_printable(&arena, text));
    brz_arena_free(&arena);
}

static cJSON *add_point(cJSON *object, const char *key, int x, int y)
{
    cJSON *point = cJSON_AddObjectToObject(object, key);
    cJSON_AddNumberToObject(point, "x", x);
    cJSON_AddNumberToObject(point, "y", y);
    return point;
}

cJSON *brz_check_json(const brz_check *check)
{
    const brz_difference *found = &check->difference;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "passed", brz_check_passed(check));
    brz_json_add_text(json, "outcome", brz_outcome_names[check->outcome]);
    brz_json_add_text(json, "message", check->message);
    if (found->pixels) {
        cJSON_AddNumberToObject(json, "pixels", (double)found->pixels);
        cJSON_AddNumberToObject(json, "differing", (double)found->differing);
        cJSON_AddNumberToObject(json, "beyond_tolerance", (double)found->beyond);
        cJSON_AddNumberToObject(json, "psnr", found->psnr); /* infinity is printed as null */
    }
    if (found->differing) {
        cJSON_AddBoolToObject(json, "alpha_only", found->alpha_only);
        cJSON *worst = add_point(json, "worst", found->worst_x, found->worst_y);
        cJSON_AddNumberToObject(worst, "levels", found->worst);
        cJSON *box = add_point(json, "box", found->left, found->top);
        cJSON_AddNumberToObject(box, "width", found->right - found->left + 1);
        cJSON_AddNumberToObject(box, "height", found->bottom - found->top + 1);
    }
    return json;
}
