#version 150

in vec2 texCoord;
out vec4 fragColor;

#define SATURATE(x) clamp(x, 0.0, 1.0)
#if __VERSION__ >= 150
#define BANDS 3.0
#endif

vec3 fromHue(float hue) {
    return SATURATE(abs(mod(hue * 6.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0);
}

float encode(float x) {
    return x < 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1.0 / 2.4) - 0.055;
}

vec3 encode(vec3 x) {
    return vec3(encode(x.r), encode(x.g), encode(x.b));
}

void main() {
    fragColor.a = 1.0;
    fragColor.bgr = encode((fromHue(texCoord.x * BANDS) + 0.02) * texCoord.y * 0.9);
}
