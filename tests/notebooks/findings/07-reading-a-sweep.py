"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

assert (winners.loc[:10] == "12-gauge 00 buck").all(axis=None)
assert winners.loc[20, "asmrb"] == "7.62x39mm" and "7.62x39mm" not in set(winners["leadchrome"])
assert bare.where(range_m=160).frame["p_down_hi"].max() < 0.01

assert round(widths[1] / widths[0], 1) == 0.5
assert after["p_down"] == so.compare(**cell, trials=40_000, seed=1).frame["p_down"].item()
