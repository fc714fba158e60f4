#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    mat2x3 tall = mat2x3(vec3(texCoord, 0.5), vec3(0.2, texCoord.yx));
    mat3x2 wide = transpose(matrixCompMult(tall, tall + 0.5));
    mat4 big = mat4(tall * wide) + mat4(1.0);
    big[3].xy = texCoord;
    vec4 v = vec4(0.2, 0.4, 0.6, 0.8) * inverse(big);
    fragColor = vec4(v.xyz + vec3(vec3(0.3) * tall, determinant(wide * tall)) * 0.4, 1.0);
}
