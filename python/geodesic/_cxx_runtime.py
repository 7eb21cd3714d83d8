"""Loads the C++ runtime that the interpreter would choose, before the extension module asks for one.

A process holds only one. The module's run path would pick the system's, which can be too old for packages of
a conda environment that are imported later, such as SciPy.
"""

import contextlib
import ctypes

with contextlib.suppress(OSError):
    ctypes.CDLL("libstdc++.so.6")
