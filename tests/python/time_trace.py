"""time_trace.py PROGRAM times geodesic.trace on a million rays, beside the C++ call that PROGRAM times."""

import subprocess
import sys
import timeit

import geodesic


def python_seconds(name, threads):
    scene = geodesic.Scene.load(name, {"image.width": 1000, "image.height": 1000})
    x, y = (array.copy() for array in geodesic.pixel_centers(scene))
    return min(timeit.repeat(lambda: geodesic.trace(scene, x, y, threads=threads), number=1, repeat=7))


for name in ("benchmark", "kerr-flux"):
    for threads in (1, 2):
        native = float(subprocess.check_output([sys.argv[1], name, str(threads)]))
        seconds = python_seconds(name, threads)
        print(
            f"A million rays of {name}, threads={threads}: {seconds:.3f} s from Python and {native:.3f} s "
            f"from C++. The ratio is {seconds / native:.2f}, with a target of 1.2."
        )
