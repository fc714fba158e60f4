"""Imported effects against values worked out from Photon's units. A frame here is a tick."""

import math

import numpy as np
import pytest
from photon_files import (EFFECT, animated, argb, between, burst, clip, const, curve, emission,
                          emitter, fx, line, on, placed, renderer, shape, sub_emitter, target,
                          thing, track, triple, typed, write)
from pytest import approx


@pytest.fixture
def look(brazier):
    """What `inspect` says of an effect that needs no stand-in, at a tick."""
    def look(tick, *objects, tracks=(), files={}):
        path = write(brazier.folder, {EFFECT: fx(*objects, tracks=tracks), **files})
        return brazier.inspect(placed(path), "--frame", tick, "--particles", "--strict")
    return look


def column(seen, key, index=0):
    return np.array([particle[key] for particle in seen["emitters"][index]["particles"]])


def test_rate_is_by_the_tick_and_lifetime_in_whole_ticks(look):
    dots = emitter(emission=emission(3), startLifetime=const(10.9))
    assert look(40, dots)["emitters"][0]["alive"] == approx(3 * 10, abs=1)
    assert look(111, dots)["emitters"][0]["alive"] == 0


def test_bursts_repeat_and_the_cap_holds(look):
    bursts = emission(0, burst(7, time=4, cycles=3, interval=5))
    alive = [look(tick, emitter(emission=bursts))["emitters"][0]["alive"] for tick in (3, 10, 30)]
    assert alive == [0, 14, 21]
    assert look(30, emitter(emission=bursts, maxParticles=9))["emitters"][0]["alive"] == 9


def test_a_lifetime_of_zero_is_endless(look):
    assert look(199, emitter(startLifetime=const(0)))["emitters"][0]["alive"] == 1


def test_size_is_a_half_extent_times_a_bezier_linear_in_x(look):
    growth = curve([0, 0, 0.9, 1, 0.95, 0, 1, 0.5], lower=1, upper=3)
    seen = look(10, emitter(startSize=triple(0.3), sizeOverLifetime=on(size=triple(growth))))
    s = 10 / 40
    assert column(seen, "size") == approx([0.6 * (1 + 2 * (3 * (1 - s) ** 2 * s + s ** 3 * 0.5))])


def test_an_upright_handle_makes_a_step(look):
    steps = curve([0, 1, 0, 1.5, 0.4, 2, 0.5, 2], line(0.5, 2, 1, 2))
    dots = emitter(startSize=triple(0.5), sizeOverLifetime=on(size=triple(steps)))
    assert [column(look(tick, dots), "size")[0] for tick in (19, 21)] == approx([1, 2])


def test_colour_and_alpha_stops_are_separate(look):
    gradient = typed("gradient", gradientColor={"rgb": [0.0, 1, 0, 0, 1, 0, 0, 1],
                                                "a": [0.5, 1, 1, 0]})
    seen = look(30, emitter(startColor=argb(0x80FFFF80), colorOverLifetime=on(color=gradient)))
    assert column(seen, "color")[0] == approx([0.25, 0, 0.75 * 128 / 255], abs=0.005)
    assert column(seen, "alpha")[0] == approx(0.5 * 128 / 255, abs=0.005)


def test_speed_is_by_the_second_and_a_dot_has_none(look):
    many = {"emission": emission(0, burst(200)), "startSpeed": between(3, 2)}
    speeds = np.linalg.norm(column(look(1, emitter(shape=shape("sphere"), **many)), "velocity"),
                            axis=1)
    assert (speeds.min(), speeds.max()) == approx((2, 3), abs=0.05)
    assert not column(look(5, emitter(**many)), "position").any()


def test_gravity_of_one_is_sixteen_and_friction_is_kept_each_tick(look):
    falling = emitter(physics=on(gravity=const(0.5), hasCollision=False))
    assert column(look(20, falling), "velocity")[0] == approx([0, -8, 0])
    slowing = emitter(shape=shape("box"), startSpeed=const(10),
                      physics=on(friction=const(0.9), hasCollision=False))
    assert column(look(20, slowing), "velocity")[0, 1] == approx(10 * 0.9 ** 20, rel=1e-3)


def test_force_is_a_velocity_and_radial_a_fifth(look):
    pushed = emitter(forceOverLifetime=on(force=triple(2, 0, 0), simulationSpace="Local"),
                     velocityOverLifetime=on(linear=triple(0, 1, 0), speedModifier=const(2)))
    assert column(look(30, pushed), "position")[0] == approx([6, 3, 0], abs=1e-3)
    spreading = emitter(shape=shape("dot", (1, 0, 0)), velocityOverLifetime=on(radial=const(5)))
    assert column(look(20, spreading), "position")[0] == approx([2, 0, 0], abs=1e-3)


def test_orbits_are_in_radians(look):
    circling = emitter(shape=shape("dot", (1, 0, 0)), velocityOverLifetime=on(
        orbital=triple(0, math.pi / 2, 0), orbitalMode="AngularVelocity"))
    assert column(look(20, circling), "position")[0] == approx([0, 0, -1], abs=0.01)


def test_the_parts_of_a_vector_share_one_draw(look):
    dots = emitter(emission=emission(0, burst(50)),
                   velocityOverLifetime=on(linear=triple(between(0, 1), between(0, 2), 0)))
    x, y, _ = column(look(20, dots), "position").T
    assert x.std() > 0.2 and y == approx(2 * x, abs=1e-4)


def test_a_shape_turns_about_y_then_x_then_y(look):
    def turned(*angles):
        cone = shape("cone", rotation=angles, radius=0.0, angle=0.0)
        return column(look(1, emitter(shape=cone, startSpeed=const(1))), "velocity")[0]
    assert turned(90, 0, 0) == approx([0, 0, 1], abs=1e-5)
    assert turned(90, 0, 90) == approx([1, 0, 0], abs=1e-5)
    assert turned(90, 45, 90) == approx([1, 0, 0], abs=1e-5)


def test_an_expression_shape_is_turned_and_then_moved(look):
    ring = shape("function", (0, 5, 0), (90, 0, 0), x="2*cos(2*PI*randomA)", y="0",
                 z="2*sin(2*PI*randomA)", speedX="0", speedY="3", speedZ="0")
    seen = look(0, emitter(shape=ring, emission=emission(0, burst(40)), startSpeed=const(4)))
    x, y, z = column(seen, "position").T
    assert np.hypot(x, y - 5) == approx(2, abs=1e-4) and z == approx(0, abs=1e-4) and x.std() > 1
    assert column(seen, "velocity")[0] == approx([0, 0, 4], abs=1e-4)


def test_children_follow_parents_in_any_order(look):
    quarter = (0, math.sqrt(0.5), 0, math.sqrt(0.5))
    seen = look(1, emitter(parent="arm", position=(1, 0, 0)), emitter("lost", parent="nobody"),
                thing("empty", "arm", position=(0, 2, 0), rotation=quarter, scale=(3, 3, 3)))
    places = sorted(column(seen, "position", i)[0].round(4).tolist() for i in range(2))
    assert places == [[0, 0, 0], [0, 2, -3]]


def test_a_sub_emitter_starts_another_file_at_the_particle(look):
    rocket = emitter(startLifetime=const(10), velocityOverLifetime=on(linear=triple(0, 4, 0)),
                     subEmitters=sub_emitter("demo:bang"))
    files = {"mod/assets/demo/fx/bang.fx": fx(emitter(emission=emission(0, burst(6))))}
    assert sum(e["alive"] for e in look(9, rocket, files=files)["emitters"]) == 1
    after = [p["position"] for e in look(12, rocket, files=files)["emitters"]
             for p in e["particles"]]
    assert np.array(after) == approx(np.array([[0, 2, 0]] * 6), abs=1e-3)


def test_a_sub_emitter_is_imported_without_its_prewarm(brazier):
    bang = brazier.folder / "mod/assets/demo/fx/bang.fx"
    bang.parent.mkdir(parents=True)
    bang.write_bytes(fx(emitter(prewarm=20)))
    (brazier.folder / "a.fx").write_bytes(fx(emitter(subEmitters=sub_emitter("demo:bang"))))
    assert "prewarm is left out" in brazier("validate", "a.fx", "--assets", "mod").stderr


def test_force_fields_act_only_where_external_forces_are_on(look):
    field = thing("force_field", "wind", shape="Box", startRange=50.0, endRange=60.0,
                  directionX=const(0.1))
    seen = look(20, emitter("pushed", externalForces=on(multiplier=const(1))), emitter(), field)
    assert column(seen, "velocity", 0)[0] == approx([2, 0, 0], rel=1e-3)
    assert not column(seen, "velocity", 1).any()


def test_a_collider_stops_particles_by_a_box_half_their_width(look):
    falling = emitter(physics=on(gravity=const(1), hasCollision=True, bounceRate=const(0)))
    floor = thing("collider", "floor", position=(0, -1, 0), shape="Plane")
    assert column(look(35, falling, floor), "position")[0, 1] == approx(-1 + 0.25 / 2, abs=0.01)


def test_lights_and_light_emission(look):
    orange = typed("hdr_color", color={"color": [1.0, 0.5, 0.0, 1.0], "intensity": 2.0})
    lamp = thing("light", "lamp", type="Spot", lifetime=20, looping=False, color=orange,
                 intensity=curve(line(0, 1, 1, 0), upper=8), range=const(6), innerAngle=5.0)
    light, = look(5, lamp)["lights"]
    assert (light["type"], light["color"], light["range"]) == ("spot", [2, 1, 0], 6)
    assert light["intensity"] == approx(6) and not look(21, lamp)["lights"]
    sparks = emitter(emission=emission(0, burst(9)), renderer=renderer(renderMode="None"),
                     lightEmission=on(maxLights=4, range=const(8), sizeAffectsRange=True))
    assert [light["range"] for light in look(1, sparks)["lights"]] == approx([8 * 0.25] * 4)


def test_the_timeline_moves_objects_and_drives_settings(look):
    still = [line(0, 0, 20, 0)]
    tracks = [track("animation", "dots", properties=[
        animated("position", [line(0, 0, 20, 4)], still, still,
                 exprClips=[[], [clip(5, 10, expr="t*t/50")], []]),
        animated("config", [line(0, 1, 20, 3)], path="velocityOverLifetime.speedModifier")])]
    dots = emitter(velocityOverLifetime=on(linear=triple(0, 0, 1)))
    assert column(look(10, dots, tracks=tracks), "position")[0] == approx([2, 0.5, 0.75], abs=0.02)
    assert column(look(20, dots, tracks=tracks), "position")[0] == approx([4, 0, 2], abs=0.02)


def test_each_of_many_clips_rules_while_it_lasts(look):
    level = [line(0, -1, 1, -1)]
    clips = [clip(3 * i, 2, expr=str(i)) for i in range(12)] + [clip(28, 3, expr="50")]
    tracks = [track("animation", "dots", properties=[
        animated("position", level, level, level, exprClips=[clips, [], []])])]
    seen = [column(look(tick, emitter(), tracks=tracks), "position")[0, 0]
            for tick in (4, 27, 30, 34, 38)]
    assert seen == approx([1, 9, 50, 11, -1])


def test_what_a_key_cannot_take_is_cut_down_and_listed(brazier):
    early = emitter("early", startSize=triple(0.5),
                    sizeOverLifetime=on(size=triple(curve(line(-1, 1, 1, 3)))))
    stiff = emitter("stiff", shape=shape("circle", shapeArc={"arcSpeed": between(1, 2)}))
    many = emitter("many", emission=emission(0, *[burst(0)] * 4097))
    scene = brazier.scene(placed(write(brazier.folder, {EFFECT: fx(early, stiff, many)})))
    listed = brazier("validate", scene).stderr
    assert 'early: a point of the curve of "size_over_life" is moved from -1 to 0' in listed
    assert 'stiff: "arc_speed" cannot vary in this way, and keeps its first value' in listed
    assert 'many: "bursts" has too many entries, and keeps the first 4096' in listed
    assert column(brazier.inspect(scene, "--frame", 20, "--particles"), "size") == approx([2])


def test_timeline_angles_turn_about_z_then_y_then_x(look):
    quarter, none = [line(0, 90, 1, 90)], [line(0, 0, 1, 0)]
    tracks = [track("animation", "dots", properties=[animated("rotation", quarter, quarter, none)])]
    seen = look(2, emitter(shape=shape("dot", (1, 0, 0))), tracks=tracks)
    assert column(seen, "position")[0] == approx([0, 1, 0], abs=1e-4)


def test_activators_resume_controls_restart_and_speed_scales(look):
    def age(*tracks):
        return column(look(25, emitter(), tracks=tracks), "age")[0] * 20
    assert age(track("activator", "dots", [clip(20, 20), clip(0, 10)])) == approx(15)
    restarts = [clip(start, 10, clipTarget=target("dots")) for start in (0, 20)]
    assert age(track("group", children=[track("control", clips=restarts)])) == approx(5)
    assert age(track("control", clips=restarts, mute=True)) == approx(25)
    slow = animated("speed", [line(0, 0.2, 99, 0.2)])
    assert age(track("speed", "dots", properties=[slow])) == approx(5)


def test_an_instance_places_another_file_with_its_own_timeline(look):
    rising = track("animation", "dots", properties=[
        animated("position", [line(0, 0, 1, 0)], [line(0, 0, 20, 2)], [line(0, 0, 1, 0)])])
    copies = [thing("fx_instance", name, position=(x, 0, 0)) for name, x in (("a", 1), ("b", 5))]
    for copy in copies:
        copy["data"]["fx"] = "demo:part"
    seen = look(10, *copies, files={"mod/assets/demo/fx/part.fx": fx(emitter(), tracks=[rising])})
    assert [column(seen, "position", i)[0].tolist() for i in range(2)] == [[1, 1, 0], [5, 1, 0]]
