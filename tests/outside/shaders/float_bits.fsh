#version 330

in vec2 texCoord;
out vec4 fragColor;

void main() {
    uvec2 bits = floatBitsToUint(gl_FragCoord.xy);
    uint h = (bits.x >> 9) * 747796405u ^ (bits.y >> 9) * 2891336453u;
    float share = uintBitsToFloat(0x3f800000u | h >> 9) - 1.0;
    fragColor = vec4(share, float(floatBitsToInt(gl_FragCoord.x) >> 23) / 255.0, isinf(1.0 / floor(texCoord.x * 2.0)), 1.0);
}
