/* Photon's materials and models. */
#ifndef BRZ_IMPORT_PHOTON_MATERIALS_H
#define BRZ_IMPORT_PHOTON_MATERIALS_H

#include "import/photon/values.h"

/* What a material is painted on. */
typedef struct fx_surface {
    enum { FX_SPRITE, FX_CARD, FX_RIBBON, FX_SOLID } form; /* a sprite always faces the eye */
    const char *block_texture;                             /* the id of a model's own, or NULL */
    int tiles[2];                                          /* its flipbook; {0} for none */
    bool shaded;        /* its faces are dimmed as those of blocks are */
    bool flipbook_lost; /* set if a stand-in has no such frames */
} fx_surface;

/* materials.c. Adds the material in one of a renderer's slots to the scene, and gives its name. */
const char *brz_fx_material(fx_node slot, fx_surface *surface);

/* textures.c */

/* Sets "texture" and "filter" to the image with this id. False if it is absent. */
bool brz_fx_put_texture(fx_node node, cJSON *json, const char *id);
/* The same for the first frame of a Minecraft particle or block sprite. */
bool brz_fx_put_sprite(fx_node node, cJSON *material, const char *id);
/* Sets "texture" to the built-in one that best suits the name, and lists `what` as replaced. */
void brz_fx_put_stand_in(fx_node node, cJSON *material, fx_surface *surface, const char *what,
                         const char *name);

/* These fill in a material from its "data". */
void brz_fx_shader_material(fx_node data, cJSON *material, fx_surface *surface); /* shaders.c */
void brz_fx_kila_material(fx_node data, cJSON *material);                        /* kila.c */

/* models.c. The mesh that `model` names, moved by `pivot`. Sets the surface's block texture. */
const char *brz_fx_model(fx_node model, const double pivot[3], fx_surface *surface);

#endif
