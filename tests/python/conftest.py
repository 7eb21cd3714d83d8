"""Fixtures for the tests of the Python module. ctest sets PYTHONPATH and GEODESIC_BUILD."""

import os
import pathlib
import subprocess

import pytest


@pytest.fixture
def repository():
    return pathlib.Path(__file__).resolve().parents[2]


@pytest.fixture
def build(repository):
    return pathlib.Path(os.environ.get("GEODESIC_BUILD", repository / "build"))


@pytest.fixture
def program(build):
    """Runs render-blackhole with these arguments."""

    def run(*arguments):
        command = [build / "render-blackhole", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
