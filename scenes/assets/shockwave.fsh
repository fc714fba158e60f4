#version 150
// A ring on the ground that bends the picture behind it, splitting its colours.

uniform sampler2D SamplerSceneColor;
uniform vec3 Centre;
uniform float Radius, Strength;

in vec2 texCoord;
in vec3 WorldPosition; // of the surface at this pixel
out vec4 fragColor;

void main() {
    float ahead = distance(WorldPosition, Centre) - Radius;
    float crest = exp(-ahead * ahead * 3.0);
    vec2 push = vec2(0.0, 0.03 * Strength * crest * sin(ahead * 5.0));

    fragColor = texture(SamplerSceneColor, texCoord);
    if (crest < 0.002) return;
    for (int channel = 0; channel < 3; channel++)
        fragColor[channel] = texture(SamplerSceneColor, texCoord + push * (1.0 + 0.15 * float(channel)))[channel];
    float front = exp(-abs(ahead) * 14.0), wake = crest * step(ahead, 0.0);
    fragColor.rgb += Strength * (vec3(0.5, 0.85, 1.0) * front + fragColor.rgb * vec3(0.5, 1.4, 2.4) * wake);
}
