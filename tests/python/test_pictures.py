"""Rendering, saving and comparing pictures."""

import gc
import json
import pathlib
import pickle

import numpy as np
import pytest

import geodesic


def small(name, *overrides):
    return geodesic.Scene.load(name, ["image.width=48", "image.height=24", *overrides])


@pytest.mark.parametrize(
    "name, extension",
    [("luminet", "png"), ("gargantua", "exr"), ("m87-polarized", "fits"), ("figures/plots", "pdf")],
)
def test_the_hash_and_the_file_are_the_command_lines(program, name, extension):
    result = program(name, "--size", "48x24", "--stats", "-o", f"theirs.{extension}")
    picture = geodesic.render(small(name), threads=2)
    picture.save(pathlib.Path(f"ours.{extension}"))
    assert picture.pixel_hash == json.loads(result.stdout)["pixel_hash"]
    assert pathlib.Path(f"ours.{extension}").read_bytes() == pathlib.Path(f"theirs.{extension}").read_bytes()


def test_a_channel_is_a_read_only_view_that_outlives_its_picture():
    picture = geodesic.render(small("kerr-flux"))
    red, expected = picture["R"], picture["R"].copy()
    assert (red.shape, red.dtype) == ((picture.height, picture.width), np.float32) == ((24, 48), np.float32)
    assert np.shares_memory(red, picture["R"])
    assert np.array_equal(picture["A"], np.ones((24, 48)))
    with pytest.raises(ValueError):
        red.flags.writeable = True
    del picture
    gc.collect()
    geodesic.render(small("luminet"))
    assert np.array_equal(red, expected) and red.max() > 0


def test_a_region_has_the_whole_pictures_values():
    scene = small("kerr-flux")
    part = geodesic.render(scene, region=(10, 5, 20, 8))
    assert np.array_equal(part["R"], geodesic.render(scene, isa="scalar")["R"][5:13, 10:30])


def test_a_picture_is_a_mapping_that_shows_itself():
    picture = geodesic.render(small("luminet"))
    picture.save("a.png")
    assert picture._repr_png_() == pathlib.Path("a.png").read_bytes()
    assert list(pickle.loads(pickle.dumps(dict(picture)))) == ["R", "G", "B", "A"]
    assert "depth" not in picture
    assert np.array_equal(np.asarray(picture)[..., 1], picture["G"])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda picture: picture["r"], 'no channel "r"'),
        (lambda picture: picture[0], "channel: expected a string"),
        (lambda picture: picture.save("a.xyz"), "unknown extension"),
        (lambda picture: picture.save(None), "expected a path"),
        (lambda picture: pickle.dumps(picture, 0), "cannot be pickled"),
        (lambda picture: geodesic.compare(picture, "a.exr"), "save it first"),
        (lambda _: geodesic.pixel_centers("figures/plots"), "have no rays"),
        (lambda _: geodesic.Picture(None), "a result of geodesic.render"),
        (lambda _: geodesic.render(None), "expected a dict"),
        (lambda _: geodesic.render("luminet", region=(1, 2)), r"\(x, y, width, height\)"),
        (lambda _: geodesic.render("luminet", region=(0, 0, 9999, 1)), "does not lie within"),
        (lambda _: geodesic.render(small("kerr-flux", "solver.max_steps=1")), "rays failed"),
    ],
)
def test_trouble_is_an_error(call, message):
    with pytest.raises(geodesic.Error, match=message):
        call(geodesic.render(small("luminet")))


def test_warnings_point_at_the_caller():
    with pytest.warns(geodesic.SceneWarning) as caught:
        geodesic.render(small("figures/luminet-06", "camera.center=[900,0]", "sky.align=spin"))
    assert {warning.filename for warning in caught} == {__file__}
    assert "no effect" in str(caught[0].message) and "outside the frame" in str(caught[1].message)


def test_compare_gives_the_verdict_of_diff(program):
    geodesic.render(small("kerr-flux")).save("right.exr")
    geodesic.render(small("kerr-flux", "camera.inclination=70")).save("wrong.exr")
    assert geodesic.compare("kerr-flux", "right.exr").passed
    assert geodesic.compare(geodesic.Scene("kerr-flux"), "right.exr", preset="float32")
    wrong = geodesic.compare("right.exr", "wrong.exr", channels="R", max_abs=1e-3, report="report.html")
    assert not wrong and pathlib.Path("report.html").exists()
    flags = ["--channels", "R", "--max-abs", "1e-3", "--json"]
    assert wrong.details == json.loads(program("diff", "right.exr", "wrong.exr", *flags).stdout)
    assert geodesic.compare("right.exr", "wrong.exr", max_abs=100)
    with pytest.raises(geodesic.Error, match="lost.exr"):
        geodesic.compare("kerr-flux", "lost.exr")
