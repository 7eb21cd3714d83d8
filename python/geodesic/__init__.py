"""Exact, bit-reproducible ray tracing and rendering of black holes.

>>> import geodesic
>>> scene = geodesic.Scene.load("luminet", ["black_hole.spin=0.9"])
>>> rays = geodesic.trace(scene, [-10, 10], 0.5)
>>> picture = geodesic.render(scene)
"""

from . import _cxx_runtime  # noqa: F401 (it must come before the extension module)
from ._compare import Comparison, compare
from ._core import version as _version
from ._curves import isophotes, isoradials, redshift_contours, shadow
from ._errors import Error, SceneWarning
from ._picture import Picture, render
from ._rays import Fate, RayPath, pixel_centers, trace, trace_paths
from ._scene import Scene, shipped_scenes

__version__: str = _version

__all__ = [
    "Comparison",
    "Error",
    "Fate",
    "Picture",
    "RayPath",
    "Scene",
    "SceneWarning",
    "compare",
    "isophotes",
    "isoradials",
    "pixel_centers",
    "redshift_contours",
    "render",
    "shadow",
    "shipped_scenes",
    "trace",
    "trace_paths",
]

# Tracebacks and pickles then give the public names, which stay the same from release to release.
for _name in __all__:
    globals()[_name].__module__ = __name__
