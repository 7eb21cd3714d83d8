"""Single rays: where they end, and the paths that they take."""

import enum
import typing
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import FloatArray, Progress, as_number, as_options, as_points, as_progress, points_in
from ._errors import Error, warn_caller
from ._scene import SceneLike, as_scene, core_of

INTEGER_COLUMNS = ("fate", "order")
NUMBER_COLUMNS = ("radius", "azimuth", "shift", "flux", "delay", "sky_x", "sky_y", "sky_z")


class Fate(enum.IntEnum):
    """Where a ray ends, followed back from the camera. It has failed if the solver ran out of steps."""

    HORIZON = 0
    DISK = 1
    SKY = 2
    FAILED = 3


class RayPath(typing.NamedTuple):
    """The way that a ray takes from the camera.

    `points` has a row r·(sin θ cos φ, sin θ sin φ, cos θ) for each point, in Boyer-Lindquist coordinates.
    """

    points: FloatArray
    fate: Fate


def trace(
    scene: SceneLike,
    x: ArrayLike,
    y: ArrayLike,
    *,
    threads: int = 0,
    isa: str = "best",
    progress: Progress = None,
) -> dict[str, NDArray[Any]]:
    """Traces the rays through points of the image plane, where +x is right and +y is up.

    `x` and `y` are broadcast against each other. The result has an array of that shape for each column of
    `render-blackhole trace`: x, y, fate, order, radius, azimuth, shift, flux, delay, sky_x, sky_y and sky_z.
    `fate` holds the values of `Fate`. Where a column does not apply, `order` is -1 and the others are NaN.

    `threads`, `isa` and `progress` are as for `render`.
    """
    core = core_of(scene)
    points = as_points(x, y)
    integers = [np.empty(points[0].shape, np.int32) for _ in INTEGER_COLUMNS]
    numbers = [np.empty(points[0].shape, np.float64) for _ in NUMBER_COLUMNS]
    _core.trace_into(
        core,
        [array.reshape(-1) for array in points],
        [array.reshape(-1) for array in integers],
        [array.reshape(-1) for array in numbers],
        as_options(threads, isa),
        as_progress(progress),
    )
    if failed := np.count_nonzero(integers[0] == int(Fate.FAILED)):
        warn_caller([f"{failed} of {integers[0].size} rays failed; raise solver.max_steps"])
    columns: list[NDArray[Any]] = [*points, *integers, *numbers]
    return dict(zip(("x", "y", *INTEGER_COLUMNS, *NUMBER_COLUMNS), columns))


def trace_paths(
    scene: SceneLike,
    x: ArrayLike,
    y: ArrayLike,
    *,
    max_radius: float = 1000,
    threads: int = 0,
    progress: Progress = None,
) -> list[RayPath]:
    """Returns the path of each ray that `trace` would follow, in the order of the flattened arrays.

    A path has the points within `max_radius`, which are about 0.02 apart in angle and in ln r. It ends on an
    opaque disk, or 1% outside the horizon. Lengths are in the scene's `units.length`. The scene needs one
    hole and the reference solver.
    """
    paths = _core.trace_paths(
        core_of(scene),
        [array.reshape(-1) for array in as_points(x, y)],
        as_number("max_radius", max_radius),
        as_options(threads, "best"),
        as_progress(progress),
    )
    return [RayPath(points_in(data, 3), Fate(fate)) for fate, data in paths]


def pixel_centers(scene: SceneLike) -> tuple[FloatArray, FloatArray]:
    """Returns x and y at the centre of each pixel, as arrays of (height, width) with the top row first."""
    checked = as_scene(scene)
    size = checked.info().get("size")
    if size is None:
        raise Error("the pixels of a figure are those of a page, and have no rays")
    width, height = size
    points = points_in(_core.pixel_centers(core_of(checked), width, height), 2).reshape(height, width, 2)
    return points[..., 0], points[..., 1]
