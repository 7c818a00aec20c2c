"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

assert planned.where(fight=2).frame["p_any_death"].max() < 0.03
last = planned.where(fight=3).frame.set_index("system")
assert last["p_win"].min() > 0.6
assert 0.2 < last["p_any_death"]["dkon"] < 0.3
assert 1 / 3 < last["p_any_death"]["asmrb"] < 0.5 < last["p_any_death"]["leadchrome"]

dies = planned.where(fight=3).characters.pivot(index="character", columns="system", values="p_dies")
assert {*dies.idxmax()} == {"Dev"}

three = gangs.where(gang=3).frame
assert three["p_win"].min() > 0.95 and three["p_any_death"].min() > 0.1

deaths = softened.frame.pivot(index="night", columns="system", values="p_any_death")
assert (deaths.drop("as planned") < deaths.loc["as planned"]).all(axis=None)
assert (deaths.loc["the party has cover"] < 0.55 * deaths.loc["as planned"]).all()

armoured = vests.frame.set_index("system")["after"]
assert armoured["dkon"] < 0.03 and armoured.drop("dkon").between(0.15, 0.25).all()
assert (deaths.loc["the party has cover"] - armoured).drop("dkon").max() < 0.07
