"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

assert len(errata) < len(examples) / 3

widest = (stats["published"] - stats["formula"]).abs().groupby(stats["system"]).max()
assert widest["leadchrome"] == 1
assert widest["dkon"] > 15

assert 1.4 < ratio["rifle"] < 1.6
assert ratio["shotgun"] < 0.7

fitted = energy.details["weapons"]
exact = [(each["published"] == each["formula"]).sum() for each in (listed, fitted)]
assert (exact, len(listed)) == ([3, 21], 40)

assert harm.round(9).to_dict("list") == {"formula": [1, 0], "scaled": [1, 1]}
