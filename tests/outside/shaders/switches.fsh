#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec3 color = vec3(0.1);
    switch (int(gl_FragCoord.x) / 24 % 7) {
    case 0: color.r += 0.4;
    case 1: color.g += texCoord.y; break;
    case 2:
    case 3:
        if (texCoord.y > 0.5) break;
        color.b = 0.9;
    default: color += 0.3; break;
    case 5: color = texCoord.yxy;
    }
    fragColor = vec4(color, 1.0);
}
