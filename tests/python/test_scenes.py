"""Scenes: reading, changing, pickling, and their errors."""

import copy
import multiprocessing
import os
import pathlib
import pickle

import numpy as np
import pytest

import geodesic

SMALL = {"image.width": 24, "image.height": 12}


def pixel_hash(scene):
    return geodesic.render(scene, threads=2).pixel_hash


def test_a_file_a_name_a_dict_and_a_picture_give_one_scene(repository):
    scene = geodesic.Scene.load(repository / "scenes/kerr-flux.json", ["image.width=24", "image.height=12"])
    geodesic.render(scene).save("a.png")
    assert scene == geodesic.Scene("kerr-flux", SMALL) == geodesic.Scene(scene.to_dict())
    assert scene == geodesic.Scene.load("a.png") == eval(repr(scene))
    assert scene != scene.replace("black_hole.spin=0.1")
    assert "figures/chirp" in geodesic.shipped_scenes()


def test_numpy_values_are_taken_exactly():
    spin = np.float64(0.1) + 0.2
    scene = geodesic.Scene({"camera": {"center": np.array([1, 2])}}, {"black_hole.spin": spin})
    assert scene["black_hole.spin"] == spin
    assert scene.replace({"image.width": np.int16(7)})["image.width"] == 7
    assert scene["camera.center.1"] == 2
    assert geodesic.Scene({}).info()["isco"] == pytest.approx(6)


def test_a_nested_dict_changes_only_the_keys_that_it_names():
    scene = geodesic.Scene("kerr-flux")
    assert scene.replace({"camera": {"inclination": 30}}) == scene.replace("camera.inclination=30")
    assert scene.replace({"camera": {"distance": 30, "type": "pinhole"}})["camera.distance"] == 30
    assert "camera.field_width" in scene and "camera.distance" not in scene


def test_a_string_in_a_dict_stays_a_string():
    scene = geodesic.Scene({"style": {"type": "figure"}}, {"style.title": '1 = "$\\alpha$"'})
    assert scene["style.title"] == '1 = "$\\alpha$"'


@pytest.mark.parametrize("text, overrides", [('{"camera": {"spin": 3}}', []), ("{", []), ("{}", ["a=1"])])
def test_an_error_has_the_command_lines_message(program, text, overrides):
    pathlib.Path("bad.json").write_text(text)
    with pytest.raises(geodesic.Error) as caught:
        geodesic.Scene.load("bad.json", overrides)
    flags = [word for override in overrides for word in ("--set", override)]
    assert program("bad.json", "-o", "a.png", *flags).stderr == f"render-blackhole: {caught.value}\n"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "make, kind, message",
    [
        (lambda: geodesic.Scene(3), TypeError, "expected a dict"),
        (lambda: geodesic.Scene({"black_hole": {"spin": np.nan}}), ValueError, "black_hole.spin: .* nan"),
        (lambda: geodesic.Scene({"black_hole": {"spin": 1j}}), TypeError, "cannot hold a complex"),
        (lambda: geodesic.Scene({}, [0.9]), TypeError, "overrides: expected a string"),
        (lambda: geodesic.Scene({})["camera.nothing"], KeyError, "no key camera.nothing"),
        (lambda: geodesic.Scene.load("a\0b"), ValueError, "zero byte"),
        (lambda: geodesic.Scene.load(os.fsdecode(b"\xff.json")), RuntimeError, "cannot read"),
        (lambda: geodesic.Scene.load("luminett"), RuntimeError, 'did you mean .*"luminet"'),
    ],
)
def test_bad_arguments_are_named(make, kind, message):
    with pytest.raises(geodesic.Error, match=message) as caught:
        make()
    assert isinstance(caught.value, kind)


@pytest.mark.parametrize("name", ["luminet", "gargantua", "polarized/torus", "films/beat", "figures/m87"])
def test_a_scene_pickles_and_then_changes_as_the_original_does(name):
    scene = geodesic.Scene.load(name)
    copies = [pickle.loads(pickle.dumps(scene, protocol)) for protocol in (0, pickle.HIGHEST_PROTOCOL)]
    for other in [*copies, copy.deepcopy(scene)]:
        assert other == scene and hash(other) == hash(scene)
        assert other.replace("units.length=rs").info() == scene.replace("units.length=rs").info()


def test_a_scene_finds_its_files_from_another_folder():
    pathlib.Path("job").mkdir()
    geodesic.render(geodesic.Scene("kerr-flux", SMALL)).save("job/sky.png")
    pathlib.Path("job/s.json").write_text(
        '{"style": {"type": "color"}, "camera": {"type": "pinhole"}, "image": {"width": 24, "height": 12},'
        ' "sky": {"layers": [{"type": "image", "file": "sky.png"}]}}'
    )
    scene = geodesic.Scene.load("job/s.json")
    expected = pixel_hash(scene)
    os.chdir("job")
    keys = scene.to_dict()
    del keys["asset_folder"]
    from_dict = geodesic.Scene(keys)
    os.chdir("/")
    for moved in (scene, from_dict, scene.replace([]), pickle.loads(pickle.dumps(scene))):
        assert pixel_hash(moved) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes_give_the_same_bits_after_the_parent_has_rendered(method):
    scenes = [geodesic.Scene("kerr-flux", {**SMALL, "black_hole.spin": spin}) for spin in (0, 0.5, 0.9)]
    expected = [pixel_hash(scene) for scene in scenes]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(pixel_hash, scenes).get(timeout=120) == expected
