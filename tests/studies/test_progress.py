"""The time left, by a clock that the test winds."""

import io
import re
import sys

import pytest

from shootout.studies import progress

COMPILING = [(0.125, 0)] * 160  # 20 s
WORKING = [(0.125, 1)] * 8  # 1 s


@pytest.fixture(params=["log", "terminal"])
def shown(request, monkeypatch):
    """What is written over some steps, each of seconds passed and then an amount done."""

    def shown(total, steps):
        now, out = 0.0, io.StringIO()
        out.isatty = lambda: request.param == "terminal"
        monkeypatch.setattr(sys, "stderr", out)
        monkeypatch.setattr(progress, "monotonic", lambda: now)
        monkeypatch.setattr("tqdm.std.time", lambda: now)
        with progress.progress(total, "trials") as advance:
            for seconds, done in steps:
                now += seconds
                advance(done)
        return out.getvalue()

    return shown


def seconds_left(text):
    return [60 * int(m) + int(s) for m, s in re.findall(r"(\d\d):(\d\d) left", text)]


def test_compiling_is_left_out_of_the_time_left(shown):
    steps = [*COMPILING, *WORKING, *COMPILING, *WORKING * 12]
    left = seconds_left(shown(800, steps))  # 100 s of work, of which 13 are done
    assert left and all(87 <= each <= 99 for each in left)


def test_no_time_is_guessed_from_compiling_alone(shown):
    text = shown(3, [*COMPILING, (0.125, 1)])
    assert "33%" in text and "left" not in text


def test_the_long_parts_of_a_sweep_are_work(shown):
    assert seconds_left(shown(4, [(30, 1)] * 3)) == [90, 60, 30]


def test_a_short_run_is_silent_though_it_was_slow_to_load(shown):
    assert shown(8, [*COMPILING[:16], *WORKING[:4], (0.125, 4)]) == ""
