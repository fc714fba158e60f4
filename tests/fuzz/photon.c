/* An .fx, an .fxpack, or the files of a pack. Whatever an .fx imports to must be a valid scene. The
   seeds' NBT is not packed, so that changes reach the importer. */
#include "load/input.h"
#include "load/load.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zip.h>

#define NEXT_FILE "\n@@ "

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A change to a file inside a zip would only fail its checksum. So the files are also taken one
   after another, each after NEXT_FILE and a line with its name, and zipped here. */
static brz_bytes zip_files(const char *at, const char *end)
{
    int memory = memfd_create("pack", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", memory);
    zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
    while (at < end) {
        at += strlen(NEXT_FILE);
        const char *next = memmem(at, end - at, NEXT_FILE, strlen(NEXT_FILE));
        next = next ? next : end;
        const char *line_end = memchr(at, '\n', next - at);
        if (line_end) {
            char name[256];
            snprintf(name, sizeof name, "%.*s", (int)(line_end - at), at);
            zipOpenNewFileInZip(zip, name, NULL, NULL, 0, NULL, 0, NULL, 0, 0);
            zipWriteInFileInZip(zip, line_end + 1, next - line_end - 1);
            zipCloseFileInZip(zip);
        }
        at = next;
    }
    brz_bytes bytes;
    if (zipClose(zip, NULL) != ZIP_OK || !brz_file_read(path, &bytes, &(brz_error){0}))
        abort();
    close(memory);
    return bytes;
}

static void import(const void *data, size_t size, bool pack)
{
    const char *path = pack ? "nowhere/effect.fxpack" : "nowhere/effect.fx";
    brz_load_desc desc = {.files = &(brz_memory_file){path, data, size}, .file_count = 1};
    brz_sources sources = {.desc = &desc};
    brz_error error;
    cJSON *json = brz_load_input(&sources, path, &error);
    brz_scene *scene = json ? brz_load_json(&sources, path, json, &error) : NULL;
    /* A pack may hold a broken image or shader. */
    if (json && !scene && !pack) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    brz_scene_free(scene);
    cJSON_Delete(json);
    brz_sources_free(&sources);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= strlen(NEXT_FILE) && memcmp(data, NEXT_FILE, strlen(NEXT_FILE)) == 0) {
        brz_bytes zip = zip_files((const char *)data, (const char *)data + size);
        import(zip.data, zip.size, true);
        free(zip.data);
    } else {
        import(data, size, size > 0 && data[0] == 'P');
    }
    return 0;
}
