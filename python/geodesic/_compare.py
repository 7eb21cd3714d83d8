"""Comparisons of a picture file with a scene or with another file."""

import dataclasses
import json
import os
from collections import abc
from typing import Any

from . import _core
from ._arguments import PathLike, as_integers, as_list, as_number, as_options, as_path, as_text
from ._scene import SceneLike, core_of, shipped_scenes


@dataclasses.dataclass(frozen=True)
class Comparison:
    """The result of `compare`. It is true if it has passed.

    `causes` names what was found, such as "flipped". `summary` is what `render-blackhole diff` prints, and
    `details` is what it prints with `--json`.
    """

    passed: bool
    causes: list[str]
    summary: str
    details: dict[str, Any] = dataclasses.field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.summary


def is_picture_file(reference: SceneLike) -> bool:
    if not isinstance(reference, (str, os.PathLike)):
        return False
    path = os.fsdecode(reference)
    return not path.lower().endswith((".json", ".jsonc")) and path not in shipped_scenes()


def compare(
    reference: SceneLike,
    candidate: PathLike,
    *,
    channels: abc.Iterable[str] = (),
    preset: str = "exact",
    max_ulps: float | None = None,
    max_abs: float | None = None,
    max_rel: float | None = None,
    max_failing: float | None = None,
    max_flip: float | None = None,
    raw_size: tuple[int, int] | None = None,
    raw_bottom_up: bool = True,
    report: PathLike | None = None,
    fit: bool = False,
    threads: int = 0,
    isa: str = "best",
) -> Comparison:
    """Compares a picture file with a scene or another picture file, as `render-blackhole diff` does.

    A scene is rendered at the candidate's size. The keywords are that command's flags. `raw_size`, which is
    (width, height), and `raw_bottom_up` describe a file without a header. `report` is an HTML file to write.
    """
    limits = dict(
        max_ulps=max_ulps, max_abs=max_abs, max_rel=max_rel, max_failing=max_failing, max_flip=max_flip
    )
    settings = _core.CompareSettings(
        [as_text("channels", name) for name in as_list(channels)],
        as_text("preset", preset),
        [None if limit is None else as_number(name, limit) for name, limit in limits.items()],
        [0, 0] if raw_size is None else as_integers("raw_size", raw_size, ["width", "height"]),
        bool(raw_bottom_up),
        None if report is None else as_path("report", report),
        bool(fit),
    )
    arguments = as_path("candidate", candidate), settings, as_options(threads, isa)
    if is_picture_file(reference):
        passed, causes, summary, details = _core.compare_files(as_path("reference", reference), *arguments)
    else:
        passed, causes, summary, details = _core.compare_scene(core_of(reference), *arguments)
    return Comparison(passed, causes, summary, json.loads(details))
