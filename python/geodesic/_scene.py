"""Scenes: reading, changing and pickling them."""

import json
import os
from collections import abc
from typing import Any, NoReturn, TypeAlias

import numpy as np

from . import _core
from ._arguments import PathLike, as_list, as_path, as_text, wrong_type
from ._errors import ArgumentTypeError, ArgumentValueError, UnknownKeyError

Overrides: TypeAlias = abc.Iterable[str] | abc.Mapping[str, object]


def plain_value(value: object, path: str) -> object:
    """Converts a value to what JSON can hold. `path` names it in messages."""
    if isinstance(value, (np.ndarray, np.generic)) and not hasattr(value, "unit"):
        value = value.tolist()
    if isinstance(value, abc.Mapping):
        return {str(key): plain_value(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain_value(item, f"{path}.{index}") for index, item in enumerate(value)]
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, float) and not np.isfinite(value):
        raise ArgumentValueError(f"{path}: expected a finite number, found {value}")
    if value is None or isinstance(value, (str, int, float)):
        return value
    raise ArgumentTypeError(f"{path}: a scene cannot hold a {type(value).__name__}")


def leaf_assignments(path: str, value: object) -> list[str]:
    """Returns one change for each key within a dict. A type and a theme come first, as they reset others."""
    if not isinstance(value, dict) or not value:
        return [f"{path}={json.dumps(value)}"] if path else []
    keys = sorted(value, key=lambda key: key not in ("type", "theme"))
    return [text for key in keys for text in leaf_assignments(f"{path}.{key}".lstrip("."), value[key])]


def assignments_of(overrides: Overrides) -> list[bytes]:
    """Returns each change as KEY.PATH=VALUE."""
    if isinstance(overrides, abc.Mapping):
        overrides = leaf_assignments("", plain_value(overrides, ""))
    return [as_text("overrides", assignment) for assignment in as_list(overrides)]


def names_files(core: _core.Scene) -> bool:
    return "asset_folder" in json.loads(core.source_json())


# Each of these two reads a scene that names files again by its absolute folder. Pictures and dumps are opened
# only when they are rendered, and the working directory may have changed by then.


def parse_keys(keys: abc.Mapping[str, object], assignments: list[bytes]) -> _core.Scene:
    core = _core.parse_scene(json.dumps(plain_value(keys, "")).encode(), assignments)
    return _core.parse_scene(core.source_json().encode(), []) if names_files(core) else core


def open_file(path: bytes, assignments: list[bytes]) -> _core.Scene:
    core = _core.open_scene(path, assignments)
    if os.path.isabs(path) or not os.path.isfile(path) or not names_files(core):
        return core
    return _core.open_scene(os.path.join(os.getcwdb(), path), assignments)


class Scene:
    """A checked scene. It never changes, so threads may share it, and it can be pickled.

    `source` is a dict with the keys of a scene file, another scene, or anything that `load` takes. Paths in
    a dict count from the working directory.

    `overrides` are changes to make first: strings as for `--set`, such as
    `["black_hole.spin=0.9"]`, or a dict, such as `{"black_hole.spin": 0.9}` or
    `{"black_hole": {"spin": 0.9}}`. A dict changes only the keys that it names.
    """

    _core: _core.Scene

    def __init__(self, source: "SceneLike", overrides: Overrides = ()) -> None:
        if isinstance(source, Scene):
            self._core = source._core.with_overrides(assignments_of(overrides))
        elif hasattr(source, "pixel_hash"):
            raise ArgumentTypeError("scene: expected a scene, found a picture; to compare it, save it first")
        elif isinstance(source, abc.Mapping):
            self._core = parse_keys(source, assignments_of(overrides))
        elif isinstance(source, (str, os.PathLike)):
            self._core = open_file(as_path("path", source), assignments_of(overrides))
        else:
            raise wrong_type("scene", "a dict, a path or the name of a shipped scene", source)

    @classmethod
    def load(cls, path: PathLike, overrides: Overrides = ()) -> "Scene":
        """Reads a JSON file, the shipped scene of that name, or the scene in a PNG, EXR or FITS file."""
        return cls(os.fsdecode(as_path("path", path)), overrides)

    def replace(self, overrides: Overrides) -> "Scene":
        """Returns the scene with these further changes."""
        return Scene(self, overrides)

    def to_dict(self) -> dict[str, Any]:
        """Returns every key with its value. `Scene` reads the result as the same scene."""
        keys: dict[str, Any] = json.loads(self._core.to_json())
        if folder := json.loads(self._core.source_json()).get("asset_folder"):
            keys["asset_folder"] = folder
        return keys

    def info(self) -> dict[str, Any]:
        """Returns the values that `render-blackhole info` derives, such as "horizon" and "isco"."""
        derived: dict[str, Any] = json.loads(self._core.info())["derived"]
        return derived

    def __getitem__(self, path: str) -> Any:
        """Returns the value of a key, as in `scene["black_hole.spin"]`."""
        value: Any = self.to_dict()
        for key in as_text("key", path).decode().split("."):
            items = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
            if not isinstance(items, dict) or key not in items:
                raise UnknownKeyError(f"the scene has no key {path}")
            value = items[key]
        return value

    def __contains__(self, path: str) -> bool:
        try:
            self[path]
        except UnknownKeyError:
            return False
        return True

    def __iter__(self) -> NoReturn:
        raise ArgumentTypeError("a scene is not iterable; its to_dict() is")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self._core.to_json())

    def __repr__(self) -> str:
        return f"geodesic.Scene({json.loads(self._core.source_json())!r})"

    def __reduce__(self) -> tuple[abc.Callable[..., "Scene"], tuple[dict[str, Any]]]:
        return Scene, (json.loads(self._core.source_json()),)


SceneLike: TypeAlias = Scene | abc.Mapping[str, object] | PathLike


def as_scene(scene: SceneLike) -> Scene:
    return scene if isinstance(scene, Scene) else Scene(scene)


def core_of(scene: SceneLike) -> _core.Scene:
    return as_scene(scene)._core


def shipped_scenes() -> list[str]:
    """Returns the names of the scenes that come with the package."""
    return _core.shipped_names()
