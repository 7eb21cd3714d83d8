"""The exceptions and warnings of the package."""

import warnings
from collections import abc


class Error(RuntimeError):
    """Any trouble with a scene, a file or an argument. Its message is the command line's."""


class ArgumentTypeError(Error, TypeError):
    """An argument has the wrong type."""


class ArgumentValueError(Error, ValueError):
    """An argument has the wrong shape or value."""


class UnknownKeyError(Error, KeyError):
    """A scene has no such key, or a picture has no such channel."""

    def __str__(self) -> str:
        return str(self.args[0])


class SceneWarning(UserWarning):
    """Something that the command line would warn of, such as a key that has no effect."""


def warn_caller(messages: abc.Iterable[str]) -> None:
    """Issues warnings at the line that has called a public function."""
    for message in messages:
        warnings.warn(message, SceneWarning, stacklevel=3)
