"""The dice come from SplitMix64."""

from shootout.compiler.primitives import GAMMA, random_word, splitmix, stream

# The first outputs of the reference implementation, from the seed 1234567.
PUBLISHED = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]


def test_the_published_outputs():
    assert [splitmix(1234567 + step * GAMMA) for step in range(1, 6)] == PUBLISHED


def test_one_roll_of_successive_trials_takes_successive_outputs():
    assert stream(7, 3) - stream(7, 2) in (GAMMA, GAMMA - 2**64)
    keys = [1234567 + step * GAMMA for step in range(1, 6)]
    words = [random_word(key, 0, 0, 1) << 32 | random_word(key, 0, 0, 0) for key in keys]
    assert words == PUBLISHED
