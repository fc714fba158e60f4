#include "import/photon/importer.h"

#include <stdarg.h>

enum { ENTERED = 1, UNDERSTOOD = 2 }; /* the second covers all that is below it */
enum { MOST_LOSSES = 200, LONGEST_OWNERS = 200 };

static void mark(const brz_nbt *tag, int how)
{
    if (tag)
        ((brz_nbt *)tag)->mark |= how;
}

static fx_node step(fx_node node, const brz_nbt *tag, const char *name)
{
    node.tag = tag;
    node.path = node.path[0] ? fx_printf(node, "%s.%s", node.path, name) : name;
    return node;
}

fx_node brz_fx_at(fx_node node, const char *key)
{
    while (*key) {
        int length = (int)strcspn(key, ".");
        const char *name = fx_printf(node, "%.*s", length, key);
        node = step(node, brz_nbt_get(node.tag, name), name);
        mark(node.tag, ENTERED);
        key += length + (key[length] == '.');
    }
    return node;
}

static const brz_nbt *unwrap(fx_node list)
{
    brz_fx_at(list, "uid");
    const brz_nbt *payload = brz_fx_at(list, "payload").tag;
    return payload ? payload : list.tag;
}

int brz_fx_count(fx_node list)
{
    const brz_nbt *tag = unwrap(list);
    return tag && tag->type == BRZ_NBT_LIST ? brz_nbt_child_count(tag) : 0;
}

fx_node brz_fx_item(fx_node list, int index)
{
    list.tag = index < brz_fx_count(list) ? brz_nbt_child(unwrap(list), index) : NULL;
    mark(list.tag, ENTERED);
    return list;
}

bool brz_fx_module(fx_node node, const char *key, fx_node *module)
{
    *module = brz_fx_at(node, key);
    if (brz_fx_number(*module, "_enable", 0) != 0)
        return true;
    mark(module->tag, UNDERSTOOD);
    return false;
}

double brz_fx_number(fx_node node, const char *key, double otherwise)
{
    return brz_nbt_number_at(brz_fx_at(node, key).tag, 0, otherwise);
}

const char *brz_fx_text(fx_node node, const char *key, const char *otherwise)
{
    const brz_nbt *tag = brz_fx_at(node, key).tag;
    return tag && tag->type == BRZ_NBT_STRING ? tag->text : otherwise;
}

/* Takes the next "left=right" or "left" from a list of them between spaces. */
static bool next_pair(fx_node node, const char **list, const char **left, const char **right)
{
    int length = (int)strcspn(*list, " ");
    char *word = fx_printf(node, "%.*s", length, *list), *sign = strchr(word, '=');
    *list += length + ((*list)[length] == ' ');
    *left = word;
    *right = sign ? sign + 1 : NULL;
    if (sign)
        *sign = '\0';
    return length > 0;
}

const char *brz_fx_choice(fx_node node, const char *key, const char *pairs)
{
    const char *text = brz_fx_text(node, key, NULL), *theirs, *ours, *first = pairs;
    while (next_pair(node, &pairs, &theirs, &ours))
        if (!text || strcasecmp(text, theirs) == 0)
            return ours;
    next_pair(node, &first, &theirs, &ours);
    brz_fx_lose(node, "%s is %s, which has no equivalent; it is taken as %s",
                brz_fx_at(node, key).path, text, theirs);
    return ours;
}

/* Every number of a vector must be the one given. */
static bool has_value(const brz_nbt *tag, const char *value)
{
    if (tag->type == BRZ_NBT_STRING)
        return fx_same(tag->text, value);
    for (int i = 0; i < brz_nbt_number_count(tag); i++)
        if ((float)brz_nbt_number_at(tag, i, 0) != strtof(value, NULL))
            return false;
    for (int i = 0; i < brz_nbt_child_count(tag); i++)
        if (!has_value(&tag->children[i], value))
            return false;
    return true;
}

static void lose_setting(fx_node setting)
{
    brz_fx_lose(setting, "%s has no equivalent, and is left out", setting.path);
}

void brz_fx_ignore(fx_node node, const char *keys)
{
    mark(keys[0] ? NULL : node.tag, UNDERSTOOD);
    for (const char *key, *value; next_pair(node, &keys, &key, &value);) {
        fx_node setting = brz_fx_at(node, key);
        mark(setting.tag, UNDERSTOOD);
        if (setting.tag && value && !has_value(setting.tag, value))
            lose_setting(setting);
    }
}

static bool does_nothing(const brz_nbt *tag)
{
    if (tag->type == BRZ_NBT_STRING)
        return !tag->text[0] || strcasecmp(tag->text, "none") == 0 ||
               strcasecmp(tag->text, "constant") == 0;
    if (tag->number_type)
        return has_value(tag, "0");
    if (brz_nbt_number(tag, "_enable", 1) == 0)
        return true;
    for (int i = 0; i < tag->count; i++)
        if (!does_nothing(&tag->children[i]))
            return false;
    return true;
}

void brz_fx_list_unread(fx_node node)
{
    for (int i = 0; i < brz_nbt_child_count(node.tag) && !(node.tag->mark & UNDERSTOOD); i++) {
        const brz_nbt *tag = &node.tag->children[i];
        fx_node child = node;
        child.tag = tag;
        if (tag->name[0] && !fx_same(tag->name, "config") && !fx_same(tag->name, "payload"))
            child = step(node, tag, tag->name);
        if (tag->mark)
            brz_fx_list_unread(child);
        else if (!does_nothing(tag))
            lose_setting(child);
    }
}

static void add_owner(fx_node node, fx_loss *loss)
{
    int length = (int)strlen(loss->owners) - (int)strlen(": ");
    if (length < 0)
        loss->owners = node.owner[0] ? fx_printf(node, "%s: ", node.owner) : "";
    else if (length < LONGEST_OWNERS && node.owner[0] &&
             !strstr(fx_printf(node, " %.*s,", length, loss->owners),
                     fx_printf(node, " %s,", node.owner)))
        loss->owners = fx_printf(node, "%.*s, %s: ", length, loss->owners, node.owner);
}

void brz_fx_lose(fx_node node, const char *format, ...)
{
    fx_importer *importer = node.importer;
    if (importer->losses.count > MOST_LOSSES)
        return;
    char text[512] = "more was lost than can be listed";
    va_list arguments;
    va_start(arguments, format);
    if (importer->losses.count < MOST_LOSSES)
        vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* Names come from the file, and must not steer a terminal. */
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
    size_t index = 0;
    while (index < importer->losses.count && !fx_same(importer->losses.items[index].text, text))
        index++;
    if (index == importer->losses.count)
        *BRZ_PUSH(&importer->losses) = (fx_loss){"", fx_printf(node, "%s", text)};
    add_owner(node, &importer->losses.items[index]);
}
