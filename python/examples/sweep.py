"""Sweeps the spin and the inclination in parallel, and prints the flux of a hot flow for each pair as CSV."""

import itertools
from concurrent.futures import ProcessPoolExecutor

import geodesic


def total_flux(scene: geodesic.Scene) -> float:
    """Each process renders on one thread. The pixels of a hot flow are in janskys."""
    return float(geodesic.render(scene, threads=1)["R"].sum(dtype=float))


def main() -> None:
    base = geodesic.Scene.load("sgr-a-riaf", {"image.width": 40, "image.height": 40})
    grid = list(itertools.product([0, 0.5, 0.9], [20, 50, 80]))
    scenes = [base.replace({"black_hole.spin": spin, "camera.inclination": angle}) for spin, angle in grid]
    print("spin,inclination,flux_jy")
    with ProcessPoolExecutor() as pool:
        for (spin, angle), flux in zip(grid, pool.map(total_flux, scenes)):
            print(f"{spin},{angle},{flux:.4f}")


if __name__ == "__main__":
    main()
