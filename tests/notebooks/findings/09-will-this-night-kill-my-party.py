"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

early, last = (planned.where(fight=each).frame.set_index("system") for each in (2, 3))
assert last["p_win"].min() > 0.7 and last["p_any_death"].drop("asmrb").min() > 0.25
assert (early["p_any_death"] < last["p_any_death"] / 2).all()

by_gang = gangs.frame.set_index("gang")
assert by_gang.loc[3, "p_win"] > 0.9 and by_gang.loc[3, "p_any_death"] > 0.15
assert by_gang.loc[8, "p_win"] < 0.5

deaths = softened.frame.set_index("night")["p_any_death"]
left = deaths.drop("as planned") / deaths["as planned"]
assert left.max() < 0.85 and left[["the party has cover", "the party has surprise"]].max() < 0.55

before, after = vests.frame.loc[0, ["before", "after"]]
assert 0.1 < after < 2 / 3 * before
assert abs(deaths["the party has cover"] - after) < 0.08
