"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

down = torso.frame.pivot(index=["weapon", "armour"], columns="system", values="p_down").round(9)
assert down.loc["7.62x39mm", "leadchrome"].drop("NIJ III").nunique() == 1
rifle = torso.where(weapon="7.62x39mm", armour="NIJ III", system="asmrb").frame.iloc[0]
assert rifle["p_fatal"] == 0 and round(rifle["p_down"], 1) == 0.3
assert ((down["dkon"] == 0) | (down["dkon"] > 0.4)).all()

assert worth.loc["kevlar vest", "coverage"].to_dict() == {"asmrb": 48, "dkon": 38, "leadchrome": 30}
vest, helmet = worth.loc["kevlar vest", "prevents"], worth.loc["helmet"]
assert vest["asmrb"] == 0 and (vest.drop("asmrb") > 50).all()
assert torso.where(weapon=weapons[0], armour="none", system="asmrb").frame["p_fatal"].item() == 0
assert (helmet["coverage"] <= 5).all() and (helmet["prevents"] > 20).all()

wins = duels.frame.pivot(index="system", columns="shooter_armour", values="p_win")
vest = wins["kevlar vest"]
assert (vest.idxmax(), vest.idxmin()) == ("leadchrome", "dkon")
assert 0.65 < vest["leadchrome"] < 0.77 and 0.5 < vest["dkon"] < 0.6
assert abs(vest["dkon"] - wins.loc["dkon", "helmet"]) < 0.05
