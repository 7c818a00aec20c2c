"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

bare = fights.where(armour="none").frame.set_index("system")
attacks, seconds = bare["median_attacks"], bare["median_seconds"]
assert attacks["leadchrome"] > 2 * attacks.drop("leadchrome").max()
assert seconds["leadchrome"] < seconds["asmrb"]

assert medians.loc["disabled", "leadchrome"] == medians.loc["disabled"].min()

upset = matrix.where(weapon=guns[0], target_weapon=guns[1]).frame.set_index("system")["p_win"]
assert upset.idxmin() == "asmrb" and upset["asmrb"] < 0.2 and 0.45 < upset["dkon"] < 0.55

assert edges.where(sides="1v1", surprise="shooter").frame["p_win_hi"].max() < 0.7
assert edges.where(sides="2v1", surprise="none").frame["p_win_lo"].min() > 0.85
