"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

asmrb, leadchrome, dkon = (per_point.loc[name] for name in ("asmrb", "leadchrome", "dkon"))
dex, rivals = asmrb.loc["dex", "win_per_point"], asmrb["win_per_point"].drop("dex")
assert dex > rivals.max() and dex > 4 * rivals.drop(["ocv_levels", "dcv_levels"]).max()
nerve = leadchrome.loc["nerve", "win_per_point"]
assert nerve > 1.5 * leadchrome["win_per_point"].drop("nerve").max()
assert list(dkon.index) == ["job_number"]

steps = wins.diff()["DEX 11":]
assert steps.idxmax() == "DEX 11" and (steps[["DEX 12", "DEX 13"]].abs() < 0.03).all()
assert wins["DEX 9"] < 0.2
