"""Long calls report their progress, let other threads run, and stop on Ctrl-C."""

import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import geodesic

CALLS = {
    "render": lambda **keys: geodesic.render(geodesic.Scene("sgr-a-riaf", ["image.width=128"]), **keys),
    "trace": lambda **keys: geodesic.trace("kerr-flux", np.linspace(-9, 9, 2_000_000), 3, **keys),
}


@pytest.mark.parametrize("name", CALLS)
def test_progress_rises_to_one_on_the_calling_thread(name):
    reports = []
    CALLS[name](threads=1, progress=lambda done: reports.append((done, threading.get_ident())))
    shares, threads = zip(*reports)
    assert list(shares) == sorted(shares) and shares[0] < shares[-1] == 1
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize("name", CALLS)
def test_an_exception_from_progress_stops_the_work(name):
    with pytest.raises(ZeroDivisionError):
        CALLS[name](progress=lambda done: 1 / 0)


def test_progress_can_be_printed(capsys):
    geodesic.trace("luminet", 1, 1, progress=True)
    assert capsys.readouterr().err == "\r100%\n"


@pytest.mark.parametrize("name", CALLS)
def test_other_threads_run_meanwhile(name):
    """With such a long interval, this thread gets a turn only when the other one gives up the GIL."""
    turns = 0
    seen = []
    worker = threading.Thread(target=lambda: CALLS[name](threads=1, progress=lambda _: seen.append(turns)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        while worker.is_alive():
            turns += 1
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert seen[-1] > seen[0] + 10


@pytest.mark.parametrize(
    "call",
    [
        "geodesic.render(geodesic.Scene('sgr-a-riaf', ['image.width=4000', 'image.height=4000']))",
        "geodesic.render(geodesic.Scene('figures/sgr-a-flare', ['style.panels.1.layers.1.steps=9000']))",
        "geodesic.trace(geodesic.Scene('kerr-flux'), numpy.zeros(20_000_000), 3, threads=1, isa='scalar')",
        "geodesic.compare(geodesic.Scene('sgr-a-riaf', ['image.samples=4096']), 'a.exr')",
    ],
)
def test_ctrl_c_stops_work_that_would_take_minutes(call):
    geodesic.render(geodesic.Scene("kerr-flux", ["image.width=200", "image.height=200"])).save("a.exr")
    script = f"""
import geodesic, numpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    print(geodesic.trace("luminet", 0, 2)["fate"])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            child.stdout.readline()
            time.sleep(1.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=20)[0] == "0\n"
        finally:
            child.kill()
