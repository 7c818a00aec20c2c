import numpy as np
import pytest

from shootout.catalogue import Spec, checked
from shootout.errors import InputError

WHOLE = Spec("", int, -5, 20)
REAL = Spec("", float, -5, 20)
TRUTH = Spec("", bool)
CHOICE = Spec("", str, words=("manual", "recoil delay"))
PROOF = Spec("", words=("proof",))


@pytest.mark.parametrize(
    ("spec", "given", "expected"),
    [
        (WHOLE, " 5 ", 5),
        (WHOLE, 5.0, 5),
        (WHOLE, "+20", 20),
        (WHOLE, "\N{MINUS SIGN}5", -5),
        (WHOLE, np.int64(3), 3),
        (REAL, 2, 2.0),
        (REAL, "1/2", 0.5),
        (REAL, "½", 0.5),
        (REAL, "1½", 1.5),
        (REAL, "-1 1/4", -1.25),
        (REAL, np.float64(0.1), 0.1),
        (TRUTH, "Yes", True),
        (TRUTH, "false", False),
        (TRUTH, np.True_, True),
        (CHOICE, "Recoil_Delay", "recoil delay"),
        (PROOF, "PROOF", "proof"),
        (PROOF, "8", 8),
    ],
)
def test_a_value_comes_back_in_the_type_of_its_spec(spec, given, expected):
    value = checked(spec, given, "here")
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("spec", "given", "message"),
    [
        (WHOLE, 2.5, "not a whole number"),
        (WHOLE, True, "not a number"),
        (WHOLE, 21, "too large. Give a whole number from -5 to 20"),
        (WHOLE, -6, "too small"),
        (WHOLE, [1], "not a number"),
        (REAL, float("nan"), "not a number"),
        (REAL, "1e999999999", "not a number"),
        (REAL, "1/0", "not a number"),
        (REAL, "1,5", "no unit and no comma"),
        (REAL, "9 mm", "no unit and no comma"),
        (TRUTH, 2, "true or false"),
        (CHOICE, "manaul", "Did you mean 'manual'"),
        (CHOICE, 3, "Give 'manual' or 'recoil delay'"),
        (PROOF, "lots", "1000 or 'proof'"),
    ],
)
def test_a_bad_value_is_refused_with_its_place_and_a_mend(spec, given, message):
    with pytest.raises(InputError, match=f"^here: .*{message}"):
        checked(spec, given, "here")
