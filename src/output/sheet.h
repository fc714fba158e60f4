/* Sprite sheets and contact sheets: where frames go, and the atlas that says so. */
#ifndef BRZ_OUTPUT_SHEET_H
#define BRZ_OUTPUT_SHEET_H

#include "output/batch.h"

typedef struct brz_sprite_box {
    int x, y, width, height;
} brz_sprite_box;

typedef struct brz_sheet_cell {
    brz_sprite_box kept; /* of the frame */
    int x, y;            /* in the sheet */
    bool touches_edge;
    void *pixels; /* the kept ones, until they are placed */
} brz_sheet_cell;

/* Checks that the job's frames fit. For a contact sheet, it picks as many as do. */
bool brz_sheet_plan(brz_render_job *job, brz_error *error);

/* Both place the job's cells, if there are any, and give the sheet's size. */
void brz_sheet_lay_grid(const brz_render_job *job, brz_sheet_cell *cells, int size[2]);
void brz_sheet_pack(const brz_render_job *job, brz_sheet_cell *cells, int size[2]);

bool brz_sheet_check_size(const int size[2], brz_error *error);

/* The strip under each cell of a contact sheet, and the number in it. */
int brz_label_height(const brz_render_job *job);
void brz_label_draw(const brz_image *sheet, brz_sprite_box strip, int number);

/* TexturePacker's JSON hash, with an animation of all frames. Release with cJSON_free. */
char *brz_atlas_print(const brz_render_job *job, const brz_sheet_cell *cells, const int size[2]);

bool brz_atlas_is_current(const brz_render_job *job);

/* Whether the file is there and is something other than an atlas of ours. */
bool brz_atlas_is_taken(const char *path);

#endif
