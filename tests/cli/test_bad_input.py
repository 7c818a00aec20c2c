"""Bad input exits 2 with its cause, its place and its mend."""

from pathlib import Path

import pytest

import shootout as so

HUGE = "0x" + "f" * 5000


def assert_refused(ran, words):
    assert (ran.code, ran.out) == (2, "")
    assert [word for word in words if word not in ran.err] == []
    assert len(ran.err) < 1000


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("compare --weapon '.44 Magnun'", ["weapon", "'.44 Magnun'", "Did you mean '.44 Magnum'"]),
        ("stats --armour 'kevlar vets'", ["armour", "'kevlar vets'", "Did you mean 'kevlar vest'"]),
        ("rules --system dkno", ["system", "'dkno'", "Did you mean 'dkon'"]),
        ("compare --trials 0", ["trials", "too small", "from 1 to"]),
        ("compare --trials 1.5", ["trials", "not a whole number", "from 1 to"]),
        ("compare --threads 0", ["threads", "too small", "from 1 to"]),
        ("compare --seed -1", ["seed", "too small", "from 0 to"]),
        ("compare --range-m nan", ["range_m", "not a number", "from 0 to"]),
        ("compare --hit-chance 50", ["hit_chance", "too large", "from 0 to 1"]),
        ("compare --hit-chance 0.5 --given-hit", ["given_hit and hit_chance", "only one"]),
        ("compare --set Uzi.mass_g=-8", ["Uzi", "mass_g", "too small", "from 0.001"]),
        ("compare --set Uzi.dkon.e_facter=8", ["Uzi", "'e_facter'", "Did you mean 'e_factor'"]),
        ("compare --rule dkon.head_shok=no", ["dkon", "'head_shok'", "Did you mean 'head_shock'"]),
        ("compare --rule dkon.head_shock=maybe", ["dkon.head_shock", "'maybe'", "true or false"]),
        ("compare --rule head_shock=no", ["'head_shock'", "no system", "SYSTEM.SWITCH=VALUE"]),
        ("compare --catalogue lost.toml", ["no catalogue file", "lost.toml", "Check the path"]),
        ("compare --chart a.bmp", ["a.bmp", ".png, .svg or .pdf"]),
        ("compare --trials 10 --show outcom", ["'outcom'", "Did you mean 'outcome'"]),
        ("compare --trails 10", ["--trails", "--trials"]),
        ("compare --format xml", ["--format", "'xml'", "markdown"]),
        ("explain --system dkon --dice 101", ["attack", "101", "one number for each die"]),
        ("dice d1!", ["'d1!'", "never stop", "Leave a face"]),
    ],
)
def test_options(shootout, line, words):
    assert_refused(shootout(line), words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mass_g = -8", ["mass_g", "too small", "from 0.001"]),
        ("mass_g = nan", ["mass_g", "not a number", "from 0.001"]),
        ("velocty_mps = 300", ["'velocty_mps'", "Did you mean 'velocity_mps'"]),
        ("dkon = { e_facter = 3 }", ["'e_facter'", "Did you mean 'e_factor'"]),
        ("dkon = { e_factor = HUGE }", ["dkon.e_factor", "too large", "Give"]),
        ("mass_g = HUGE", ["mass_g", "too large", "Give"]),
        ("kind = HUGE", ["kind", "too large", "Give"]),
        ("aliases = [[HUGE]]", ["aliases", "too large", "Give"]),
        ("serial = HUGE", ["serial", "too large", "Give"]),
    ],
)
def test_files(shootout, line, words):
    text = f'# Guns\n[[weapon]]\nname = "Zip gun"\n{line.replace("HUGE", HUGE)}\n'
    Path("mine.toml").write_text(text)
    ran = shootout("compare --catalogue mine.toml --weapon mine")
    assert_refused(ran, ["mine.toml, line 2", *words])


def test_a_number_too_long_to_print_is_bad_input_in_python_too():
    with pytest.raises(so.InputError, match=r"dkon\.e_factor: .* too large\. Give a whole number"):
        so.stats(set={"Uzi.dkon.e_factor": int(HUGE, 16)})
