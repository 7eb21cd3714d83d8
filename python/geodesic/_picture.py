"""Rendering, and the pictures that it gives."""

import pathlib
import tempfile
from collections import abc
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import PathLike, Progress, as_integers, as_options, as_path, as_progress, as_text, wrong_type
from ._errors import ArgumentTypeError, ArgumentValueError, Error, UnknownKeyError, warn_caller
from ._scene import SceneLike, core_of


class Picture(abc.Mapping[str, NDArray[np.float32]]):
    """A rendered scene, as a mapping from the names of channels to their pixels. `render` makes one.

    The channels are R, G and B in linear light, A, and any others under their names in an EXR file. Each is a
    read-only float32 array of (height, width), with the top row first. It is a view without a copy, and keeps
    the pixels alive. `numpy.asarray(picture)` copies R, G, B and A into one array of (height, width, 4).
    In Jupyter, a picture shows itself.
    """

    def __init__(self, core: _core.Picture) -> None:
        if not isinstance(core, _core.Picture):
            raise wrong_type("Picture", "a result of geodesic.render", core)
        self._core = core

    @property
    def width(self) -> int:
        """The number of columns of pixels."""
        return self._core.width()

    @property
    def height(self) -> int:
        """The number of rows of pixels."""
        return self._core.height()

    @property
    def pixel_hash(self) -> str:
        """The hash of all channels, which `render-blackhole --stats` prints too."""
        return self._core.pixel_hash()

    def save(self, path: PathLike) -> None:
        """Writes the file that the command line would, in the format of its extension.

        The file is replaced only once all of it is written.
        """
        known = self._core.warnings()
        warn_caller([text for text in self._core.save(as_path("path", path)) if text not in known])

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        encoded = as_text("channel", name)
        try:
            return np.asarray(self._core.channel(encoded))
        except Error as error:
            raise UnknownKeyError(str(error)) from None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ArgumentValueError("the channels of a picture cannot be joined without a copy")
        return np.asarray(np.stack([self[name] for name in "RGBA"], axis=-1), dtype)

    def __iter__(self) -> abc.Iterator[str]:
        return iter(self._core.channel_names())

    def __len__(self) -> int:
        return len(self._core.channel_names())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.pixel_hash == other.pixel_hash

    def __hash__(self) -> int:
        return hash(self.pixel_hash)

    def __repr__(self) -> str:
        return f"<geodesic.Picture of {self.width}x{self.height} pixels with {', '.join(self)}>"

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("a picture cannot be pickled, but its channels can, as dict(picture)")

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "picture.png")
            self._core.save(bytes(path))
            return path.read_bytes()


def render(
    scene: SceneLike,
    *,
    region: tuple[int, int, int, int] | None = None,
    threads: int = 0,
    isa: str = "best",
    progress: Progress = None,
) -> Picture:
    """Renders a scene. Other threads run meanwhile, and Ctrl-C stops it.

    `region` is (x, y, width, height) from the top left. It gives those pixels only, with the values that they
    have in the whole picture.

    `threads` is 0 for all cores, and `isa` is "best", "scalar", "avx2", "avx512" or "neon". Neither changes
    the result. `progress` is True to print it, or a function. That is called on the calling thread with the
    share that is done, which ends at 1, and an exception from it stops the work.
    """
    core = core_of(scene)
    area = None if region is None else as_integers("region", region, ["x", "y", "width", "height"])
    warn_caller(core.warnings())
    picture = _core.render(core, area, as_options(threads, isa), as_progress(progress))
    if picture.failed_rays() > 0:
        raise Error(f"{picture.failed_rays()} rays failed; raise solver.max_steps")
    warn_caller(picture.warnings())
    return Picture(picture)
