#include "golden/reports.h"

/* The files of src/golden/page, as lists of bytes. */
static const unsigned char head[] = {
#include "page/head.html.inc"
    0};
static const unsigned char style[] = {
#include "page/style.css.inc"
    0};
static const unsigned char script[] = {
#include "page/script.js.inc"
    0};

static void write_base64(FILE *file, const brz_buffer *bytes)
{
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        size_t count = BRZ_MIN(bytes->count - at, 3);
        unsigned bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (unsigned)bytes->items[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=', file);
    }
}

/* Each picture is a block of text that the browser decodes only when it is shown. */
static void write_pictures(FILE *file, const brz_check *check, cJSON *index, int *next_id)
{
    static const char *const roles[BRZ_ROLE_COUNT] = {"expected", "actual", "difference"};
    for (int role = 0; role < BRZ_ROLE_COUNT; role++) {
        const brz_picture *picture = &check->pictures[role];
        if (!picture->png.items)
            continue;
        cJSON *entry = cJSON_AddObjectToObject(index, roles[role]);
        cJSON_AddNumberToObject(entry, "id", *next_id);
        cJSON_AddNumberToObject(entry, "width", picture->width);
        cJSON_AddNumberToObject(entry, "height", picture->height);
        fprintf(file, "<script type=\"text/plain\" id=\"picture-%d\">", (*next_id)++);
        write_base64(file, &picture->png);
        fputs("</script>\n", file);
    }
}

static cJSON *write_case(FILE *file, brz_arena *arena, const brz_case *item, int *next_id)
{
    cJSON *json = cJSON_CreateObject();
    brz_json_add_text(json, "name", item->name);
    brz_json_add_text(json, "tolerance", brz_tolerance_text(arena, &item->tolerance));
    cJSON *checks = cJSON_AddArrayToObject(json, "checks");
    for (size_t i = 0; i < item->checks.count; i++) {
        const brz_check *check = &item->checks.items[i];
        cJSON *entry = brz_check_json(check);
        brz_json_add_text(entry, "label",
                          check->label ? check->label : brz_outcome_names[check->outcome]);
        brz_json_add_text(entry, "cause", check->cause);
        brz_json_add_text(entry, "accept", check->accept);
        cJSON_AddBoolToObject(entry, "pictures_left_out", check->pictures_left_out);
        write_pictures(file, check, cJSON_AddObjectToObject(entry, "pictures"), next_id);
        cJSON_AddItemToArray(checks, entry);
    }
    return json;
}

/* With no "<" in it, no name can end the script element. */
static void write_data(FILE *file, const cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    if (!text)
        brz_out_of_memory();
    fputs("<script type=\"application/json\" id=\"results\">", file);
    for (const char *c = text; *c; c++) {
        if (*c == '<')
            fputs("\\u003c", file);
        else
            putc_unlocked(*c, file);
    }
    fputs("</script>\n", file);
    cJSON_free(text);
}

void brz_write_html(FILE *file, const brz_results *results)
{
    brz_arena arena = {0};
    brz_totals totals = brz_totals_of(results->cases.items, results->cases.count);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "passed", totals.failed == 0);
    brz_json_add_text(json, "summary", brz_totals_text(&arena, &totals));
    brz_json_add_text(json, "accept", results->accept);
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");

    fprintf(file, "%s<style>\n%s</style>\n", head, style);
    int next_id = 0;
    for (size_t i = 0; i < results->cases.count; i++)
        cJSON_AddItemToArray(cases, write_case(file, &arena, &results->cases.items[i], &next_id));
    write_data(file, json);
    fprintf(file, "<script>\n%s</script>\n</html>\n", script);
    cJSON_Delete(json);
    brz_arena_free(&arena);
}
