"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

then, now = (each.details["units"].set_index("fighter") for each in (before, after))
assert {*then["verdict"][["Infantry", "Veterans"]]} == {"not taken"}

rows = prices.frame.set_index("fighter")
assert rows["fair_price"]["Veterans"] == rows["price"]["Veterans"]
assert rows["fair_price"]["Tank"] > 1.25 * rows["price"]["Tank"]
assert (rows["fair_price_hi"] < rows["price"])[["Infantry", "Militia"]].all()

assert (now["pick_share"] > 0).all() and (after.frame["counter_wins"] > 0.75).all()
counts = after.frame["army"].str.extractall(r"(\d+) x")[0].astype(int).groupby(level=0)
assert (counts.max() / counts.sum() > 0.8).all()
