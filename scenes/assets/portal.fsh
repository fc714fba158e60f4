#version 150
// A whirlpool of layered noise, which burns brighter where it meets its frame.

#moj_import <photon:lit_particle.glsl>

uniform vec3 Deep, Bright, Core;
uniform vec2 Size;
uniform float Twist = 2.4;
uniform float SceneTime;

in vec2 texCoord0;
in vec3 photonViewPos;
out vec4 fragColor;

float random(ivec2 cell) {
    uint hash = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return float(hash >> 8) / 16777216.0;
}

// Repeats every `period` cells along x, so that it closes round a circle.
float noise(vec2 p, int period) {
    ivec2 cell = ivec2(floor(p));
    ivec2 sides = ivec2(cell.x, cell.x + 1) & (period - 1);
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(ivec2(sides.x, cell.y)), random(ivec2(sides.y, cell.y)), t.x),
               mix(random(ivec2(sides.x, cell.y + 1)), random(ivec2(sides.y, cell.y + 1)), t.x), t.y);
}

void main() {
    vec2 p = (texCoord0 - 0.5) * Size;
    float radius = length(p), depth = log(radius + 0.12);
    float turns = atan(p.y, p.x) / 6.2831853 + depth * Twist / 6.2831853 + SceneTime * 0.1;

    float cloud = 0.0, weight = 0.5;
    for (int period = 4; period <= 32; period *= 2, weight *= 0.55)
        cloud += weight * noise(vec2(turns, depth * 0.45 + SceneTime * 0.22) * float(period), period);
    float threads = pow(1.0 - abs(cloud * 2.0 - 1.0), 14.0);

    vec2 margin = Size * 0.5 - abs(p);
    float rim = exp(-7.0 * min(margin.x, margin.y)) * (0.3 + cloud);
    float eye = exp(-radius * radius * 7.0);

    vec3 color = Deep * (0.25 + cloud) + Bright * (cloud * cloud * cloud * 1.3 + threads * 0.4 + rim);
    color += Core * (eye * (0.8 + cloud) + threads * exp(-radius * 1.4));
    fragColor = vec4(color + 0.12 * cloud * photon_particle_light(photonViewPos), 0.96);
}
