"""Work that would take hours lets other threads run, shows progress, and can be interrupted."""

import os
import signal
import threading

import pytest

import msfreq
from msfreq import _progress

ENDLESS = {
    "fit": lambda path, **more: msfreq.fit(path, xmin="auto", bootstrap=10**6, **more),
    "tail": lambda path, **more: msfreq.tail(path, bootstrap=10**6, **more),
    "compare": lambda path, **more: msfreq.compare(path, path, bootstrap=10**6, **more),
    "simulate": lambda path, **more: msfreq.simulate("mixed", 1e12, **more),
    "market": lambda path, **more: msfreq.simulate("market", 1e6, worlds=10**4, **more),
}


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c(job, words):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[job](words)
    signal.signal(signal.SIGINT, previous)


def test_other_threads_run_between_reports(words):
    ticks, seen, is_done = [0], [], threading.Event()

    def tick():
        while not is_done.wait(0.001):
            ticks[0] += 1

    def follow(done, total):
        assert 0 <= done <= total
        seen.append(ticks[0])
        if len(seen) == 10:
            raise TimeoutError

    threading.Thread(target=tick).start()
    with pytest.raises(TimeoutError):
        ENDLESS["simulate"](words, progress=follow)
    is_done.set()
    assert seen[-1] - seen[0] > 20  # with the GIL held, it could tick only during a report


@pytest.mark.parametrize("progress", [True, False, None])
def test_progress_is_shown_and_cleared(progress, words, capsys, monkeypatch):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", -1)
    msfreq.fit(words, model="power-law", bootstrap=50, progress=progress)
    shown = capsys.readouterr().err
    assert "\rfitting: " in shown and shown.endswith(" \r") if progress else shown == ""
