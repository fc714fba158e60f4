#version 150

in vec2 texCoord;
out vec4 fragColor;

uniform float SceneTime;

void main() {
    float c = cos(SceneTime + texCoord.x), s = sin(SceneTime + texCoord.x);
    mat3 turn = mat3(c, s, 0.0, -s, c, 0.0, 0.0, 0.0, 1.0);
    mat3 skew = mat3(1.5) + outerProduct(vec3(texCoord, 0.2), vec3(0.3, -0.4, 0.5));
    vec3 v = transpose(turn) * inverse(skew) * vec3(texCoord, 1.0);
    fragColor = vec4(v.xy * 0.6 + 0.4, determinant(skew) / 5.0, 1.0);
}
