"""The curves that figures draw on the sky.

Each is an array with one row (x, y) for each point of the image plane, in M. A closed curve repeats its first
point. The scene needs one hole, a distant camera and the reference solver.
"""

import math
from collections import abc

from . import _core
from ._arguments import FloatArray, as_integer, as_list, as_number, as_options, points_in
from ._errors import ArgumentValueError
from ._scene import Scene, SceneLike, as_scene, core_of


def radius_in(scene: Scene, radius: object) -> float:
    """Converts a number or a word to a radius in the scene's unit of length."""
    if not isinstance(radius, str):
        return as_number("radii", radius)
    if radius == "infinity":
        return math.inf
    if radius not in ("horizon", "isco"):
        raise ArgumentValueError(f'radii: "{radius}" is not a number, "horizon", "isco" or "infinity"')
    in_m = float(scene.info().get(radius, math.nan))
    return in_m / 2 if scene["units.length"] == "rs" else in_m


def shadow(scene: SceneLike) -> FloatArray:
    """Returns the analytic edge of the shadow, with one row (x, y) in M for each point."""
    return points_in(_core.shadow(core_of(scene)), 2)


def isoradials(
    scene: SceneLike, radii: abc.Iterable[float | str] | float | str, *, order: int = 0, threads: int = 0
) -> list[FloatArray]:
    """Returns the image of each circle in the equatorial plane, whether or not the disk is there or hides it.

    A radius is a number in the scene's `units.length`, or "horizon", "isco" or "infinity". Order 0 is the
    direct image. Each curve has one row (x, y) in M for each point.
    """
    checked = as_scene(scene)
    arguments = as_integer("order", order), as_options(threads, "best")
    return [
        points_in(_core.isoradial(core_of(checked), radius_in(checked, radius), *arguments), 2)
        for radius in as_list(radii)
    ]


def contours(
    find: abc.Callable[[_core.Scene, list[float], int, _core.Options], list[list[bytearray]]],
    scene: SceneLike,
    levels: abc.Iterable[float] | float,
    order: int,
    threads: int,
) -> list[list[FloatArray]]:
    numbers = [as_number("levels", level) for level in as_list(levels)]
    found = find(core_of(scene), numbers, as_integer("order", order), as_options(threads, "best"))
    return [[points_in(curve, 2) for curve in curves] for curves in found]


def isophotes(
    scene: SceneLike, levels: abc.Iterable[float] | float, *, order: int = 0, threads: int = 0
) -> list[list[FloatArray]]:
    """Returns a list of curves for each level of the flux g⁴F/F_max, on one image of a thin disk.

    The list is empty if the level occurs nowhere. Each curve has one row (x, y) in M for each point.
    """
    return contours(_core.isophotes, scene, levels, order, threads)


def redshift_contours(
    scene: SceneLike, levels: abc.Iterable[float] | float, *, order: int = 0, threads: int = 0
) -> list[list[FloatArray]]:
    """Does what `isophotes` does, for the redshift z = 1/g − 1."""
    return contours(_core.redshift_contours, scene, levels, order, threads)
