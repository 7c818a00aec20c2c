"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

bare, vest = (
    fights.where(armour=each).frame.set_index("system") for each in ("none", "kevlar vest")
)
attacks, seconds = bare["median_attacks"], bare["median_seconds"]
assert attacks["leadchrome"] >= 2 * attacks.drop("leadchrome").max()
assert seconds["leadchrome"] < seconds.drop("leadchrome").min()
longer = vest["mean_seconds_when_ended"] / bare["mean_seconds_when_ended"]
assert longer["asmrb"] > 1.05 and longer.drop("asmrb").between(0.99, 1.01).all()

assert medians.loc["disabled", "leadchrome"] < medians.loc["down", "leadchrome"] / 2

upset = matrix.where(weapon=guns[0], target_weapon=guns[1]).frame.set_index("system")["p_win"]
assert upset.idxmin() == "asmrb" and upset["asmrb"] < 0.2 and 0.45 < upset["dkon"] < 0.55

first, friend = (
    edges.where(sides=sides, surprise=surprise).frame.set_index("system")["p_win"]
    for sides, surprise in (("1v1", "shooter"), ("2v1", "none"))
)
assert first.between(0.6, 0.8).all() and (friend - first > 0.1).all()
