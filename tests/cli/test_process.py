"""What only a real process can show."""

import signal
import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["-c", "import shootout"], ["-m", "shootout", "--help"]])
def test_starting_loads_neither_numba_nor_matplotlib(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert loaded & {"shootout", "numba", "matplotlib"} == {"shootout"}


@pytest.mark.end_to_end
@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to one process")
@pytest.mark.parametrize("burst", ["1", "10"], ids=["table kernel", "block kernel"])
def test_ctrl_c_stops_a_long_run_within_a_second(burst):
    options = ["--system", "dkon", "--weapon", "Uzi", "--burst", burst, "--trials", "1e12"]
    with subprocess.Popen(
        [sys.executable, "-m", "shootout", "compare", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("trials" in line and "left" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=1) == 130
            assert (process.stdout.read(), process.stderr.read()) == ("", "Stopped.\n")
        finally:
            process.kill()
