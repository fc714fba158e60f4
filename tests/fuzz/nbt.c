/* NBT, packed or not. Every number and text of what is accepted must be readable. */
#include "import/nbt.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static double read_all(const brz_nbt *tag)
{
    double sum = (double)strlen(tag->name) + (tag->type == BRZ_NBT_STRING ? strlen(tag->text) : 0);
    sum += brz_nbt_number_at(tag, brz_nbt_number_count(tag) - 1, 0);
    for (int i = 0; i < brz_nbt_child_count(tag); i++)
        sum += read_all(brz_nbt_child(tag, i));
    return sum + brz_nbt_number(tag, "a.b", 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_nbt_file file;
    brz_error error;
    if (!brz_nbt_parse(data, size, &file, &error))
        return 0;
    volatile double sum = read_all(&file.root);
    (void)sum;
    brz_nbt_free(&file);
    return 0;
}
