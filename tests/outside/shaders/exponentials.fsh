#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 p = texCoord * 3.0 + 0.05;
    float powers = pow(p.x, p.y) / 30.0 + exp2(-p.y) * 0.4 + inversesqrt(p.x + 1.0) * 0.2;
    float curves = (sinh(p.x) / cosh(p.y + 1.0) + tanh(p.x - p.y)) * 0.1 + 0.2;
    float inverses = (asinh(p.x - 1.5) + acosh(p.y + 1.0) + atanh(texCoord.x * 0.9) + log(p.y)) * 0.1;
    fragColor = vec4(powers, curves, inverses + 0.4, 1.0);
}
