#version 150

in vec2 texCoord;
out vec4 fragColor;

struct Sphere { vec3 centre; float radius; vec3 color; };
struct Hit { float reach; vec3 normal; vec3 color; };

const Sphere spheres[3] = Sphere[](Sphere(vec3(-1.2, 0.0, 5.0), 1.0, vec3(0.9, 0.3, 0.2)),
                                   Sphere(vec3(1.0, 0.3, 4.5), 0.8, vec3(0.2, 0.7, 0.9)),
                                   Sphere(vec3(0.0, -21.0, 5.0), 20.0, vec3(0.6)));

void test(Sphere sphere, vec3 from, vec3 ray, inout Hit best) {
    vec3 offset = sphere.centre - from;
    float along = dot(offset, ray);
    float inside = sphere.radius * sphere.radius - dot(offset, offset) + along * along;
    if (inside < 0.0) return;
    float reach = along - sqrt(inside);
    if (reach > 0.01 && reach < best.reach)
        best = Hit(reach, (ray * reach - offset) / sphere.radius, sphere.color);
}

void main() {
    vec3 from = vec3(0.0), ray = normalize(vec3((texCoord - 0.5) * vec2(1.6, 0.9), 1.0));
    vec3 sum = vec3(0.0), share = vec3(1.0);
    for (int bounce = 0; bounce < 3; bounce++) {
        Hit hit = Hit(99.0, vec3(0.0), vec3(0.0));
        for (int i = 0; i < spheres.length(); i++) test(spheres[i], from, ray, hit);
        if (hit.reach == 99.0) {
            sum += share * (0.6 + 0.4 * ray.y);
            break;
        }
        sum += share * hit.color * 0.5 * max(hit.normal.y, 0.1);
        share *= hit.color * 0.6;
        from += ray * hit.reach;
        ray = reflect(ray, hit.normal);
    }
    fragColor = vec4(sum, 1.0);
}
