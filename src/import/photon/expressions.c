/* Photon's formulas differ from ours in a few names and signs. */
#include "import/photon/values.h"
#include "scene/expression.h"

#include <ctype.h>

static const char *translate(fx_node node, const char *text, const char *time)
{
    const char *const words[][2] = {{"t", time},
                                    {"PI", "pi"},
                                    {"randomA", "random(0)"},
                                    {"randomB", "random(1)"},
                                    {"randomC", "random(2)"},
                                    {"randomD", "random(3)"},
                                    {"randomE", "random(4)"},
                                    {"<=", "<"},
                                    {">=", ">"}};
    const char *result = "";
    for (int length; *text; text += length) {
        for (length = 0; isalnum((unsigned char)text[length]);)
            length++;
        length = length ? length : 1 + (text[1] == '=');
        const char *word = fx_printf(node, "%.*s", length, text);
        for (int i = 0; i < BRZ_COUNT(words); i++)
            word = fx_same(word, words[i][0]) ? words[i][1] : word;
        result = fx_printf(node, "%s%s", result, word);
    }
    return result;
}

const char *brz_fx_formula(fx_node node, const char *key, const char *time)
{
    const char *text = brz_fx_text(node, key, "0");
    const char *formula = strlen(text) > BRZ_MAX_EXPRESSION ? text : translate(node, text, time);
    brz_error cause;
    brz_reader reader = {.arena = &node.importer->arena, .error = &cause, .file = "it"};
    if (brz_read_expression(&reader, formula, BRZ_RANDOM | BRZ_CYCLE | BRZ_KEYS, NULL,
                            &(brz_value){0}))
        return formula;
    brz_fx_lose(node, "the expression \"%.80s\" in %s is left out (%.200s)", text,
                brz_fx_at(node, key).path, cause.message);
    return NULL;
}
