#include "shader/glsl/includes.h"

#include <string.h>

// clang-format off
#define GLSL(...) #__VA_ARGS__ "\n"
#define INCLUDE(id, text) {id, "<" id ">", text}

static const struct {
    const char *id, *path, *text;
} includes[] = {
    INCLUDE("photon:lit_particle.glsl", GLSL(
        vec3 brazier_light(vec3 position, vec3 normal, float wrap) { return vec3(0.0); }
        vec3 photon_particle_light(vec3 position) {
            return brazier_light(position, vec3(0.0), 0.0);
        }
        vec3 photon_surface_light(vec3 position, vec3 normal, float wrap) {
            return brazier_light(position, normal, wrap);
        })),

    INCLUDE("photon:particle.glsl", GLSL(
        in vec3 Position; in vec4 Color; in vec2 UV0; in ivec2 UV2; in vec3 Normal;
        struct ParticleData { vec3 Position; vec4 Color; vec2 UV; ivec2 LightUV; vec3 Normal; };
        ParticleData getParticleData() {
            return ParticleData(Position, Color, UV0, UV2, Normal);
        })),

    INCLUDE("photon:particle_utils.glsl", GLSL(
        vec4 getGradientValue(sampler2D rows, int row, float x) {
            vec2 size = vec2(textureSize(rows, 0));
            vec2 texel = vec2(clamp(x, 0.0, 1.0) * (size.x - 1.0), float(row));
            return textureLod(rows, (texel + 0.5) / size, 0.0);
        }
        float getCurveValue(sampler2D rows, int row, float x) {
            return getGradientValue(rows, row, x).r;
        })),

    /* The settings are distance, power, alpha only and enabled. */
    INCLUDE("photon:soft_particle.glsl", GLSL(
        in float SceneDepth; in float FragmentDepth;
        vec4 photon_soft_particle(vec4 color, vec4 settings) {
            if (settings.w < 0.5) return color;
            float gap = clamp((SceneDepth - FragmentDepth) / max(settings.x, 0.001), 0.0, 1.0);
            float fade = pow(gap, settings.y);
            return color * vec4(vec3(settings.z < 0.5 ? fade : 1.0), fade);
        })),

    INCLUDE("minecraft:fog.glsl", GLSL(
        float linear_fog_fade(float reach, float start, float end) {
            return reach <= start ? 1.0 : reach >= end ? 0.0 : 1.0 - smoothstep(start, end, reach);
        }
        vec4 linear_fog(vec4 color, float reach, float start, float end, vec4 fog) {
            float share = (1.0 - linear_fog_fade(reach, start, end)) * fog.a;
            return vec4(mix(color.rgb, fog.rgb, share), color.a);
        }
        float fog_distance(vec3 offset, int shape) {
            return shape == 0 ? length(offset) : max(length(offset.xz), abs(offset.y));
        }
        float fog_distance(mat4 view, vec3 offset, int shape) {
            float across = length((view * vec4(offset * vec3(1.0, shape == 0, 1.0), 1.0)).xyz);
            float upwards = length((view * vec4(0.0, offset.y, 0.0, 1.0)).xyz);
            return shape == 0 ? across : max(across, upwards);
        })),

    INCLUDE("minecraft:light.glsl", GLSL(
        vec4 minecraft_mix_light(vec3 first, vec3 second, vec3 normal, vec4 color) {
            vec2 facing = vec2(dot(normalize(first), normal), dot(normalize(second), normal));
            return vec4(color.rgb * min(0.4 + dot(max(facing, 0.0), vec2(0.6)), 1.0), color.a);
        }
        vec4 minecraft_sample_lightmap(sampler2D lightmap, ivec2 levels) {
            return texelFetch(lightmap, levels / 16, 0);
        })),

    INCLUDE("minecraft:matrix.glsl", GLSL(
        mat2 mat2_rotate_z(float angle) {
            vec2 turn = vec2(cos(angle), sin(angle));
            return mat2(turn.x, -turn.y, turn.yx);
        })),

    INCLUDE("minecraft:projection.glsl", GLSL(
        vec4 projection_from_position(vec4 clip) {
            return vec4((clip.xy + clip.w) * 0.5, clip.zw);
        })),
};
// clang-format on

brz_shader_file brz_stock_include(const char *id)
{
    for (int i = 0; i < BRZ_COUNT(includes); i++) {
        const char *own = includes[i].id, *prefix = "minecraft:";
        bool by_default = !strchr(id, ':') && strncmp(own, prefix, strlen(prefix)) == 0;
        if (strcmp(id, by_default ? own + strlen(prefix) : own) == 0)
            return (brz_shader_file){includes[i].path, includes[i].text, false};
    }
    return (brz_shader_file){0};
}

const char *brz_suggest_include(brz_arena *arena, const char *id)
{
    const char *ids[BRZ_COUNT(includes)];
    for (int i = 0; i < BRZ_COUNT(includes); i++)
        ids[i] = includes[i].id;
    return brz_suggest(arena, id, ids, BRZ_COUNT(includes));
}
