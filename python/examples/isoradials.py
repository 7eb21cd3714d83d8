"""Plots the images of circles in the disk with matplotlib, and writes isoradials.pdf."""

import matplotlib.pyplot as plt

import geodesic

scene = geodesic.Scene({"black_hole": {"spin": 0.9}, "camera": {"inclination": 75}})
radii = [3, 6, 10, 20]

figure, axes = plt.subplots(figsize=(6, 3), layout="constrained")
axes.fill(*geodesic.shadow(scene).T, color="0.88")
direct = geodesic.isoradials(scene, radii)
secondary = geodesic.isoradials(scene, radii, order=1)
for radius, curve, second_curve in zip(radii, direct, secondary):
    (line,) = axes.plot(*curve.T, linewidth=1.2, label=f"$r = {radius}M$")
    axes.plot(*second_curve.T, "--", linewidth=0.7, color=line.get_color())
axes.set(aspect="equal", xlabel="$x/M$", ylabel="$y/M$")
axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
figure.savefig("isoradials.pdf")
