"""Fits the spin and the inclination to a blurred, noisy image of a thin disk, with SciPy."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.optimize import least_squares

import geodesic

SCENE = geodesic.Scene(
    {
        "camera": {"field_width": 40, "center": [0, 0]},
        "style": {"type": "flux"},
        "image": {"width": 96, "height": 96},
    }
)
NOISE = 0.005


def model(spin: float, inclination: float, samples: int = 16) -> NDArray[np.float64]:
    """Returns the image as a telescope would blur it. Fixed sampling keeps it smooth in its keys."""
    keys = {"black_hole.spin": spin, "camera.inclination": inclination, "image.samples": samples}
    picture = geodesic.render(SCENE.replace(keys))
    return np.asarray(gaussian_filter(picture["R"], 1.5, output=float))


# Put your own image here. This one is sampled more finely than the model, and has noise.
observed = model(0.7, 65, samples=256) + np.random.default_rng(1).normal(0, NOISE, (96, 96))

fit = least_squares(
    lambda values: (model(*values) - observed).ravel() / NOISE,
    x0=[0.3, 40],
    bounds=([-0.99, 1], [0.99, 89]),
    x_scale=[0.1, 10],
    diff_step=3e-3,
)
errors = np.sqrt(np.diag(np.linalg.inv(fit.jac.T @ fit.jac)))
print(f"spin {fit.x[0]:.4f} ± {errors[0]:.4f}")
print(f"inclination {fit.x[1]:.3f} ± {errors[1]:.3f}")
