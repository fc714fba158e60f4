#include "import/nbt.h"

#include <math.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define MAX_BYTES ((size_t)BRZ_NBT_MAX_MB << 20)

enum { MOST_RATIO = 1032 /* that deflate can reach */, FIRST_ROOM = 64 << 20 };

/* The tags of a file that unpacks to more than MOST_HELD are first counted through a window. */
enum { MOST_HELD = 128 << 20, WINDOW = 1 << 20 };

typedef struct parser {
    uint8_t *at, *end;
    size_t tags;
    BRZ_ARRAY(brz_nbt) pending; /* children of the compounds that are still open */
    brz_arena *arena;           /* NULL to check and count the tags, and change nothing */
    brz_error *error;
    /* When counting through a window: what follows `end` is still packed. */
    uint8_t *window;
    z_stream stream;
    size_t to_come;
} parser;

static const uint8_t number_sizes[] = {0, 1, 2, 4, 8, 4, 8};

static uint64_t big_endian(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static size_t bytes_left(const parser *in)
{
    return (size_t)(in->end - in->at) + in->to_come;
}

/* Moves on until the window holds `size` bytes, or the last of them, and gives their count. */
static size_t slide_window(parser *in, size_t size)
{
    for (size_t kept; size > (kept = (size_t)(in->end - in->at));) {
        if (size > WINDOW)
            size -= kept, kept = 0;
        size_t more = BRZ_MIN(WINDOW - kept, in->to_come);
        in->at = memmove(in->window, in->at, kept);
        in->end = in->at + kept + more;
        in->to_come -= more;
        in->stream.next_out = in->at + kept;
        in->stream.avail_out = (uInt)more;
        if (inflate(&in->stream, Z_NO_FLUSH) == Z_MEM_ERROR) /* it has unpacked once already */
            brz_out_of_memory();
    }
    return size;
}

static uint8_t *take(parser *in, size_t size)
{
    if (size > bytes_left(in)) {
        brz_error_set(in->error, BRZ_BAD_INPUT, "the NBT data ends too early");
        return NULL;
    }
    if (in->window)
        size = slide_window(in, size);
    in->at += size;
    return in->at - size;
}

/* The code of the UTF-8 sequence of up to three bytes at `*from`, which it steps over. A broken
   one, or Java's overlong zero, gives '?'. */
static uint32_t next_code(const uint8_t **from, const uint8_t *end)
{
    static const uint32_t lowest[] = {1, 0x80, 0x800};
    uint32_t code = *(*from)++;
    if (code >= 0xf0 || (code & 0xc0) == 0x80)
        return '?';
    int more = (code >= 0xc0) + (code >= 0xe0);
    code &= more ? 0x3fu >> more : 0x7fu;
    for (int i = 0; i < more; i++) {
        if (*from == end || (**from & 0xc0) != 0x80)
            return '?';
        code = code << 6 | (*(*from)++ & 0x3f);
    }
    return code < lowest[more] ? '?' : code;
}

/* Java writes characters past U+FFFF as two surrogates. The result is never longer. */
static void to_standard_utf8(uint8_t *to, const uint8_t *from, const uint8_t *end)
{
    while (from < end) {
        uint32_t code = next_code(&from, end);
        if (code >> 11 == 0xd800 >> 11) {
            uint32_t low = from < end && *from == 0xed ? next_code(&from, end) : 0;
            bool paired = code < 0xdc00 && low >> 10 == 0xdc00 >> 10;
            code = paired ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : '?';
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *to++ = (uint8_t)(more ? 0xff80u >> more | code >> 6 * more : code);
        while (more--)
            *to++ = (uint8_t)(0x80 | (code >> 6 * more & 0x3f));
    }
    *to = '\0';
}

/* The text moves back over its own length, which makes room for the closing zero. */
static bool read_text(parser *in, const char **text)
{
    uint8_t *length = take(in, 2);
    if (!length || !take(in, big_endian(length, 2)))
        return false;
    if (in->arena)
        to_standard_utf8(length, length + 2, in->at);
    *text = (const char *)length;
    return true;
}

static bool read_type(parser *in, uint8_t *type)
{
    const uint8_t *byte = take(in, 1);
    if (!byte)
        return false;
    *type = *byte;
    return *type <= BRZ_NBT_LONG_ARRAY ||
           brz_fail(in->error, BRZ_BAD_INPUT, "the NBT data is damaged: no tag has type %d", *type);
}

/* Every item takes a byte or more, so a count is checked before anything is allocated for it. */
static bool read_count(parser *in, int *count)
{
    const uint8_t *bytes = take(in, 4);
    if (!bytes)
        return false;
    uint64_t stated = big_endian(bytes, 4);
    if (stated > bytes_left(in))
        return brz_fail(in->error, BRZ_BAD_INPUT, "the NBT data ends too early for a list of %llu",
                        (unsigned long long)stated);
    *count = (int)stated;
    return true;
}

static bool count_tags(parser *in, size_t more)
{
    in->tags += more;
    return in->tags <= BRZ_NBT_MAX_TAGS ||
           brz_fail(in->error, BRZ_BAD_INPUT, "more than the limit of %d NBT tags",
                    BRZ_NBT_MAX_TAGS);
}

static bool read_numbers(parser *in, brz_nbt *tag, uint8_t type)
{
    tag->number_type = type;
    tag->bytes = take(in, (size_t)tag->count * number_sizes[type]);
    return tag->bytes;
}

static bool read_payload(parser *in, brz_nbt *tag, int depth);

static bool read_list(parser *in, brz_nbt *list, int depth)
{
    uint8_t type;
    if (!read_type(in, &type) || !read_count(in, &list->count))
        return false;
    if (type == BRZ_NBT_END)
        list->count = 0;
    if (type <= BRZ_NBT_DOUBLE)
        return read_numbers(in, list, type);
    if (!count_tags(in, list->count))
        return false;
    brz_nbt *items = in->arena ? brz_arena_alloc(in->arena, list->count, sizeof *items) : NULL;
    list->children = items;
    for (int i = 0; i < list->count; i++) {
        brz_nbt item = {.name = "", .type = type};
        if (!read_payload(in, &item, depth))
            return false;
        if (items)
            items[i] = item;
    }
    return true;
}

static bool read_compound(parser *in, brz_nbt *compound, int depth)
{
    size_t first = in->pending.count;
    for (;;) {
        brz_nbt child = {0};
        if (!read_type(in, &child.type))
            return false;
        if (child.type == BRZ_NBT_END)
            break;
        if (!count_tags(in, 1) || !read_text(in, &child.name) || !read_payload(in, &child, depth))
            return false;
        if (in->arena)
            *BRZ_PUSH(&in->pending) = child;
    }
    size_t count = in->pending.count - first;
    if (count)
        compound->children = memcpy(brz_arena_alloc(in->arena, count, sizeof(brz_nbt)),
                                    in->pending.items + first, count * sizeof(brz_nbt));
    compound->count = (int)count;
    in->pending.count = first;
    return true;
}

static bool read_payload(parser *in, brz_nbt *tag, int depth)
{
    if (depth > BRZ_NBT_MAX_DEPTH)
        return brz_fail(in->error, BRZ_BAD_INPUT, "nested deeper than the limit of %d NBT levels",
                        BRZ_NBT_MAX_DEPTH);
    switch (tag->type) {
    case BRZ_NBT_BYTE_ARRAY:
        return read_count(in, &tag->count) && read_numbers(in, tag, BRZ_NBT_BYTE);
    case BRZ_NBT_INT_ARRAY:
        return read_count(in, &tag->count) && read_numbers(in, tag, BRZ_NBT_INT);
    case BRZ_NBT_LONG_ARRAY:
        return read_count(in, &tag->count) && read_numbers(in, tag, BRZ_NBT_LONG);
    case BRZ_NBT_STRING:
        return read_text(in, &tag->text);
    case BRZ_NBT_LIST:
        return read_list(in, tag, depth + 1);
    case BRZ_NBT_COMPOUND:
        return read_compound(in, tag, depth + 1);
    default:
        tag->count = 1;
        return read_numbers(in, tag, tag->type);
    }
}

static bool read_root(parser *in, brz_nbt *root)
{
    const uint8_t *type = take(in, 1);
    if (!type || *type != BRZ_NBT_COMPOUND)
        return brz_fail(in->error, BRZ_BAD_INPUT, "not an NBT file");
    root->type = BRZ_NBT_COMPOUND;
    return read_text(in, &root->name) && read_payload(in, root, 0);
}

static void start_inflating(z_stream *stream, const uint8_t *data, size_t size)
{
    *stream = (z_stream){.next_in = data, .avail_in = (uInt)size};
    if (inflateInit2(stream, MAX_WBITS + 16) != Z_OK)
        brz_out_of_memory();
}

static bool too_large(brz_error *error)
{
    return brz_fail(error, BRZ_BAD_INPUT, "unpacks to more than the limit of %d MB for NBT",
                    BRZ_NBT_MAX_MB);
}

/* Goes round and round `file->bytes` if they are too few, to learn the size at little cost. */
static bool inflate_into(brz_nbt_file *file, size_t room, const uint8_t *data, size_t size,
                         brz_error *error)
{
    z_stream stream;
    start_inflating(&stream, data, size);
    int status = Z_OK;
    while (status == Z_OK && stream.total_out <= MAX_BYTES) {
        stream.next_out = file->bytes;
        stream.avail_out = (uInt)BRZ_MIN(room, MAX_BYTES + 1 - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    file->size = stream.total_out;
    const char *cause = stream.msg ? stream.msg : "it ends too early";
    inflateEnd(&stream);
    if (file->size > MAX_BYTES)
        return too_large(error);
    return status == Z_STREAM_END ||
           brz_fail(error, BRZ_BAD_INPUT, "the gzip data is damaged: %s", cause);
}

static bool count_packed(const brz_nbt_file *file, const uint8_t *data, size_t size,
                         brz_error *error)
{
    parser in = {file->bytes, file->bytes, .error = error, .window = file->bytes,
                 .to_come = file->size};
    start_inflating(&in.stream, data, size);
    bool counted = read_root(&in, &(brz_nbt){0});
    inflateEnd(&in.stream);
    return counted;
}

static bool gunzip(brz_nbt_file *file, const uint8_t *data, size_t size, brz_error *error)
{
    size_t room = BRZ_MIN(size * MOST_RATIO, FIRST_ROOM);
    file->bytes = brz_realloc(NULL, room, 1);
    if (!inflate_into(file, room, data, size, error) ||
        (file->size > MOST_HELD && !count_packed(file, data, size, error)))
        return false;
    file->bytes = brz_realloc(file->bytes, file->size, 1);
    return file->size <= room || inflate_into(file, file->size, data, size, error);
}

static bool unpack(brz_nbt_file *file, const uint8_t *data, size_t size, brz_error *error)
{
    if (size > MAX_BYTES)
        return too_large(error);
    if (size == 0)
        return brz_fail(error, BRZ_BAD_INPUT, "the file is empty");
    if (size >= 2 && data[0] == 0x1f && data[1] == 0x8b)
        return gunzip(file, data, size, error);
    file->bytes = memcpy(brz_realloc(NULL, size, 1), data, size);
    file->size = size;
    return true;
}

static bool read_unpacked(brz_nbt_file *file, brz_arena *arena, brz_error *error)
{
    parser in = {file->bytes, file->bytes + file->size, .arena = arena, .error = error};
    bool read = read_root(&in, &file->root);
    free(in.pending.items);
    return read;
}

bool brz_nbt_parse(const void *data, size_t size, brz_nbt_file *file, brz_error *error)
{
    *file = (brz_nbt_file){0};
    /* Tags take far more room in the tree than in the file, so too many are found out first. */
    if (unpack(file, data, size, error) &&
        (file->size <= BRZ_NBT_MAX_TAGS || read_unpacked(file, NULL, error)) &&
        read_unpacked(file, &file->arena, error))
        return true;
    brz_nbt_free(file);
    return false;
}

void brz_nbt_free(brz_nbt_file *file)
{
    free(file->bytes);
    brz_arena_free(&file->arena);
    *file = (brz_nbt_file){0};
}

const brz_nbt *brz_nbt_get(const brz_nbt *compound, const char *path)
{
    if (!compound || compound->type != BRZ_NBT_COMPOUND)
        return NULL;
    size_t length = strcspn(path, ".");
    for (int i = 0; i < compound->count; i++) {
        const brz_nbt *child = &compound->children[i];
        if (strncmp(child->name, path, length) == 0 && child->name[length] == '\0')
            return path[length] ? brz_nbt_get(child, path + length + 1) : child;
    }
    return NULL;
}

static uint64_t bits_at(const brz_nbt *tag, int index)
{
    int size = number_sizes[tag->number_type];
    return big_endian(tag->bytes + (size_t)index * size, size);
}

int64_t brz_nbt_integer_at(const brz_nbt *tag, int index, int64_t otherwise)
{
    if (index < 0 || index >= brz_nbt_number_count(tag) || tag->number_type > BRZ_NBT_LONG)
        return otherwise;
    int spare_bits = 64 - 8 * number_sizes[tag->number_type];
    return (int64_t)(bits_at(tag, index) << spare_bits) >> spare_bits;
}

double brz_nbt_number_at(const brz_nbt *tag, int index, double otherwise)
{
    if (index < 0 || index >= brz_nbt_number_count(tag))
        return otherwise;
    if (tag->number_type <= BRZ_NBT_LONG)
        return (double)brz_nbt_integer_at(tag, index, 0);
    union {
        uint64_t bits;
        double value;
    } wide = {bits_at(tag, index)};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)wide.bits};
    double value = tag->number_type == BRZ_NBT_FLOAT ? narrow.value : wide.value;
    return isfinite(value) ? value : otherwise;
}

double brz_nbt_number(const brz_nbt *compound, const char *path, double otherwise)
{
    return brz_nbt_number_at(brz_nbt_get(compound, path), 0, otherwise);
}

const char *brz_nbt_text(const brz_nbt *compound, const char *path, const char *otherwise)
{
    const brz_nbt *tag = brz_nbt_get(compound, path);
    return tag && tag->type == BRZ_NBT_STRING ? tag->text : otherwise;
}
