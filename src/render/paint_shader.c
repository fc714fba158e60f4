#include "render/paint_shader.h"

struct brz_shaders {
    const brz_frame *frame;
};

brz_shaders *brz_shaders_create(void)
{
    return brz_alloc(1, sizeof(brz_shaders));
}

void brz_shaders_free(brz_shaders *shaders)
{
    free(shaders);
}

void brz_shaders_begin(brz_shaders *shaders, const brz_frame *frame)
{
    shaders->frame = frame;
}

bool brz_shaders_succeeded(const brz_shaders *shaders, brz_error *error)
{
    (void)shaders, (void)error;
    return true;
}

bool brz_has_vertex_stage(const brz_material *material)
{
    return material->shader.vertex_program;
}

uint32_t brz_shade_vertices(brz_shaders *shaders, const brz_style *style,
                            brz_shader_vertex *vertices, int count)
{
    (void)shaders, (void)style, (void)vertices, (void)count;
    return 0;
}

unsigned brz_shader_reads(const brz_material *material)
{
    (void)material;
    return 0;
}
