#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    ivec3 cell = ivec3(gl_FragCoord.xyx) / ivec3(10, 10, 35) % 4;
    bvec3 small = lessThan(cell, ivec3(2)), same = equal(cell, cell.yzx);
    vec3 color = mix(vec3(0.2, 0.3, 0.4), vec3(0.9, 0.8, 0.7), small);
    if (any(same) ^^ all(not(small))) color = color.brg * 0.6;
    fragColor = vec4(cell.xy == cell.yz ? vec3(1.0) : color, 1.0);
}
