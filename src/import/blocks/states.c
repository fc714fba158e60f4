/* Reads blocks' names and properties. */
#include "import/blocks.h"

#include <fnmatch.h>
#include <stdio.h>

bool brz_state_has(const char *state, const char *key, const char *value)
{
    size_t key_length = strlen(key), length = strlen(value);
    for (const char *at = strchr(state, '['); at; at = strchr(at, ',')) {
        at++;
        if (strncmp(at, key, key_length) == 0 && at[key_length] == '=')
            return strncmp(at + key_length + 1, value, length) == 0 &&
                   strchr(",]", at[key_length + 1 + length]);
    }
    return false;
}

bool brz_block_matches(const char *name, const char *patterns)
{
    const char *colon = strchr(name, ':');
    while (*patterns) {
        char pattern[64];
        int length = (int)strcspn(patterns, " ");
        snprintf(pattern, sizeof pattern, "%.*s", length, patterns);
        if (fnmatch(pattern, colon ? colon + 1 : name, 0) == 0)
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

unsigned brz_block_variant(const char *state)
{
    bool sideways = brz_state_has(state, "axis", "x") || brz_state_has(state, "axis", "z");
    return (brz_state_has(state, "half", "upper") ? BRZ_BLOCK_UPPER : 0) |
           (sideways ? BRZ_BLOCK_SIDEWAYS : 0) |
           (brz_state_has(state, "lit", "false") ? BRZ_BLOCK_UNLIT : 0);
}
