"""The package as users get it: its layout, types, examples and manual."""

import inspect
import json
import os
import pathlib
import re
import subprocess
import sys

import pytest

import geodesic


def python(*arguments, **environment):
    result = subprocess.run(
        [sys.executable, *arguments], env={**os.environ, **environment}, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_installed_package_needs_nothing_of_the_build(build, program, tmp_path):
    install = [os.environ.get("CMAKE", "cmake"), "--install", build, "--component", "python"]
    subprocess.run([*install, "--prefix", tmp_path / "site"], check=True, capture_output=True)
    script = """
import geodesic
scene = geodesic.Scene("figures/m87", ["image.width=60"])
picture = geodesic.render(scene)
picture.save("a.exr")
print(picture.pixel_hash, scene.to_dict()["asset_folder"], open("/proc/self/maps").read())
"""
    pixel_hash, folder, libraries = python("-c", script, PYTHONPATH=str(tmp_path / "site")).split(" ", 2)
    statistics = json.loads(program("figures/m87", "--set", "image.width=60", "--stats").stdout)
    assert pixel_hash == statistics["pixel_hash"]
    assert folder == str(tmp_path / "site/geodesic/scenes/figures")
    assert "site/geodesic/libgeodesic_codecs" in libraries and str(build / "lib") not in libraries


def test_the_wheel_has_the_projects_version(repository):
    assert f'\nversion = "{geodesic.__version__}"\n' in (repository / "pyproject.toml").read_text()


def test_the_stubs_match_the_module():
    assert "Success" in python("-m", "mypy.stubtest", "geodesic")


def test_the_module_includes_only_public_headers(repository):
    text = "".join(path.read_text() for path in (repository / "python/src").iterdir())
    headers = set(re.findall(r'#include "geodesic/(.*)"', text))
    assert headers and all(re.fullmatch(r"api/\w+\.h", header) for header in headers)


def test_every_public_name_is_documented(repository):
    manual = (repository / "docs/python.md").read_text()
    for name in geodesic.__all__:
        assert inspect.getdoc(getattr(geodesic, name)) and re.search(rf"\b{name}\b", manual), name


def test_the_manuals_examples_run(repository):
    blocks = re.findall(r"```python\n(.*?)```", (repository / "docs/python.md").read_text(), re.S)
    assert len(blocks) >= 4
    python("-W", "error::UserWarning", "-c", "\n".join(blocks))


def test_the_isoradials_example_draws_a_page(repository):
    python(repository / "python/examples/isoradials.py", MPLBACKEND="pdf")
    assert pathlib.Path("isoradials.pdf").stat().st_size > 10_000


def test_the_fit_example_recovers_spin_and_inclination(repository):
    found = dict(line.split()[:2] for line in python(repository / "python/examples/fit.py").splitlines())
    assert float(found["spin"]) == pytest.approx(0.7, rel=0.01)
    assert float(found["inclination"]) == pytest.approx(65, rel=0.01)


def test_the_sweep_example_has_the_command_lines_fluxes(repository, program):
    rows = [line.split(",") for line in python(repository / "python/examples/sweep.py").splitlines()]
    assert len(rows) == 10
    spin, inclination, flux = rows[-1]
    keys = ["--set", f"black_hole.spin={spin}", "--set", f"camera.inclination={inclination}"]
    statistics = json.loads(program("sgr-a-riaf", "--size", "40x40", "--stats", *keys).stdout)
    assert float(flux) == pytest.approx(statistics["total_flux_jy"], abs=1e-4)
