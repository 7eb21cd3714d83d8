"""Rays, their paths, and the curves of figures."""

import csv
import io

import numpy as np
import pytest

import geodesic


def test_the_columns_have_the_bits_that_the_command_line_prints(program):
    x, y = np.random.default_rng(1).uniform(-12, 12, (2, 30, 50))
    scene = ["kerr-flux", "--set", "disk.outer_radius=9"]
    np.savetxt("rays.csv", np.c_[x.ravel(), y.ravel()], "%.17g", ",", header="x,y", comments="")
    rows = list(csv.DictReader(io.StringIO(program("trace", *scene, "--rays", "rays.csv").stdout)))
    rays = geodesic.trace(geodesic.Scene(scene[0], scene[2]), x, y)
    assert list(rays) == list(rows[0])
    assert {row["fate"] for row in rows} == {"horizon", "disk", "sky"}
    for name, column in rays.items():
        cells = [geodesic.Fate[row[name].upper()] if name == "fate" else row[name] for row in rows]
        expected = [float(cell) if cell != "" else -1 if name == "order" else np.nan for cell in cells]
        np.testing.assert_array_equal(column, np.reshape(expected, x.shape), name)
    assert rays["fate"].dtype.kind == rays["order"].dtype.kind == "i"


def test_any_layout_of_real_numbers_is_taken():
    grid = np.arange(24.0).reshape(2, 3, 4)
    expected = geodesic.trace("luminet", grid, 2)["flux"]
    for x in (grid.tolist(), np.asfortranarray(grid), grid.astype(">f4"), grid.astype(np.uint8)):
        np.testing.assert_array_equal(geodesic.trace("luminet", x, [2] * 4)["flux"], expected)
    np.testing.assert_array_equal(geodesic.trace("luminet", grid[:, ::-2], 2)["flux"], expected[:, ::-2])
    assert geodesic.trace("luminet", 10, 2)["flux"].shape == ()
    assert geodesic.trace("luminet", np.empty((0, 3)), 2)["flux"].shape == (0, 3)


@pytest.mark.parametrize("function", [geodesic.trace, geodesic.trace_paths])
@pytest.mark.parametrize(
    "x, y, kind, message",
    [
        (np.zeros(3), np.zeros(4), ValueError, r"shapes \(3,\) and \(4,\)"),
        ([[1, 2], [3]], 0, ValueError, "equal length"),
        ([[1, 2], [3, np.nan]], 0, ValueError, r"x\[1, 1\] is nan"),
        (0, np.inf, ValueError, "y is inf"),
        ([0, 1e13], 0, ValueError, r"x\[1\] .* within ±1e\+12"),
        (np.ma.masked_equal([1, 2], 2), 0, ValueError, "masked"),
        (["1"], 0, TypeError, "real numbers, found str"),
        ([1j], 0, TypeError, "complex"),
        ([True], 0, TypeError, "bool"),
        (0, None, TypeError, "y: .* found object"),
    ],
)
def test_bad_arrays_are_named(function, x, y, kind, message):
    with pytest.raises(geodesic.Error, match=message) as caught:
        function("luminet", x, y)
    assert isinstance(caught.value, kind)


@pytest.mark.parametrize("keywords", [{"threads": -1}, {"threads": 1.5}, {"threads": 10**30}, {"isa": "mmx"}])
def test_bad_options_are_refused(keywords):
    with pytest.raises(geodesic.Error, match="threads|mmx"):
        geodesic.trace("luminet", 1, 1, **keywords)


def test_failed_rays_are_a_warning():
    with pytest.warns(geodesic.SceneWarning, match="1 of 1 rays failed"):
        rays = geodesic.trace({"solver": {"max_steps": 1}}, 0, 5.2)
    assert rays["fate"] == geodesic.Fate.FAILED


def test_pixel_centers_give_the_rays_of_a_pictures_channels():
    scene = geodesic.Scene("kerr-flux", {"image.width": 20, "image.height": 9, "image.channels": ["radius"]})
    radius = geodesic.trace(scene, *geodesic.pixel_centers(scene))["radius"]
    assert np.array_equal(np.nan_to_num(radius).astype(np.float32), geodesic.render(scene)["radius.Y"])


@pytest.mark.parametrize(
    "camera",
    [
        {"position_angle": 288, "azimuth": 40},
        {"type": "pinhole", "distance": 12, "azimuth": 100, "yaw": 9, "observer": "falling"},
        {"type": "equirectangular", "distance": 4},
    ],
)
def test_a_path_ends_where_its_ray_does(camera):
    scene = geodesic.Scene({"black_hole": {"spin": 0.9}, "camera": camera, "units": {"length": "rs"}})
    scene = scene.replace(["style.type=flux", "image.width=12", "image.height=9", "disk.outer_radius=10"])
    x, y = geodesic.pixel_centers(scene)
    rays = geodesic.trace(scene, x.ravel(), y.ravel())
    paths = geodesic.trace_paths(scene, x, y, max_radius=1e6)
    assert [path.fate for path in paths] == list(rays["fate"])
    assert {geodesic.Fate.DISK, geodesic.Fate.SKY} <= set(rays["fate"])
    for i, (points, fate) in enumerate(paths):
        end = points[-1]
        if fate == geodesic.Fate.DISK:
            hit = rays["radius"][i] * np.exp(1j * rays["azimuth"][i])
            np.testing.assert_allclose(end, [hit.real, hit.imag, 0], atol=1e-6)
        if fate == geodesic.Fate.SKY:
            sky = [rays[name][i] for name in ("sky_x", "sky_y", "sky_z")]
            np.testing.assert_allclose(end / np.linalg.norm(end), sky, atol=1e-4)
        if "distance" in camera:
            assert np.linalg.norm(points[0]) == pytest.approx(camera["distance"])


def test_a_path_turns_at_the_radius_that_its_impact_parameter_gives():
    ((points, _),) = geodesic.trace_paths({"disk": {"type": "none"}}, 6, 0, max_radius=50)
    radii = np.linalg.norm(points, axis=1)
    assert radii.min() == pytest.approx(np.roots([1, 0, -36, 72]).max(), rel=1e-4)
    assert 48 < radii.max() <= 50


def test_the_shadow_of_a_hole_without_spin_is_a_circle():
    np.testing.assert_allclose(np.hypot(*geodesic.shadow({}).T), 27**0.5, rtol=1e-12)


def test_the_rays_through_a_curve_have_its_value():
    scene = geodesic.Scene({"camera": {"inclination": 40, "position_angle": 288}}, "black_hole.spin=0.7")
    for radius, curve in zip([5, 12.5], geodesic.isoradials(scene, np.array([5, 12.5]))):
        np.testing.assert_allclose(geodesic.trace(scene, *curve.T)["radius"], radius, rtol=1e-8)
        np.testing.assert_array_equal(curve[0], curve[-1])
    lines, none = geodesic.isophotes(scene, [0.3, 99])
    np.testing.assert_allclose(geodesic.trace(scene, *np.vstack(lines).T)["flux"], 0.3, rtol=1e-6)
    assert none == []
    (lines,) = geodesic.redshift_contours(scene, 0.2)
    np.testing.assert_allclose(geodesic.trace(scene, *lines[0][1:-1].T)["shift"], 1 / 1.2, rtol=1e-6)
    in_rs = scene.replace("units.length=rs")
    assert np.array_equal(geodesic.isoradials(in_rs, "isco")[0], geodesic.isoradials(scene, "isco")[0])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: geodesic.shadow("gargantua"), "a distant camera"),
        (lambda: geodesic.isoradials({}, 1), "inside the horizon"),
        (lambda: geodesic.isoradials({}, "infinity"), "at infinity"),
        (lambda: geodesic.isoradials({}, [np.nan]), "NaN"),
        (lambda: geodesic.isoradials({}, 9, order=-1), "order: -1"),
        (lambda: geodesic.isophotes({}, [-1]), "levels: -1"),
        (lambda: geodesic.isophotes("sgr-a-riaf", [1]), "thin disk"),
        (lambda: geodesic.trace_paths("twin", 1, 1), "reference solver"),
    ],
)
def test_what_cannot_be_found_is_refused(call, message):
    with pytest.raises(geodesic.Error, match=message):
        call()
