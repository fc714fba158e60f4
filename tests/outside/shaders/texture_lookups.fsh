#version 150

in vec2 texCoord;
out vec4 fragColor;

uniform sampler2D Image;

void main() {
    vec4 texel = texelFetch(Image, ivec2(gl_FragCoord.xy) / 3 % textureSize(Image, 0), 0);
    float projected = textureProj(Image, vec3(texCoord, 1.0 + texCoord.y)).g;
    float shifted = textureOffset(Image, texCoord, ivec2(3, -2)).b;
    fragColor = vec4(texel.r, projected, 0.5 * (shifted + textureLod(Image, texCoord.yx, 0.0).r), 1.0);
}
