"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

asmrb, leadchrome, dkon = (per_point.loc[name] for name in ("asmrb", "leadchrome", "dkon"))
dex, rivals = asmrb.loc["dex", "win_per_point_lo"], asmrb["win_per_point_hi"].drop("dex")
assert dex > rivals.max() and dex > 2 * rivals.drop(["ocv_levels", "dcv_levels"]).max()
assert set(leadchrome["win_per_point"].nlargest(2).index) == {"coordination", "skill"}
assert list(dkon.index) == ["job_number"]

steps = wins.diff()["DEX 11":]
assert steps.idxmax() == "DEX 11" and (steps[["DEX 12", "DEX 13"]] == 0).all()
assert wins["DEX 9"] < 0.2
