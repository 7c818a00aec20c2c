"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

assert leaders == {"p_down": "asmrb", "p_kill": "dkon", "p_fatal": "leadchrome"}

out = after.frame.set_index("system")
assert (out.loc[["asmrb", "dkon"], "p_out_0s"] > 0.7).all()
assert out.loc["asmrb", "p_out_60s_hi"] < 0.2
assert out.loc["dkon", "p_out_60s"] == out.loc["dkon", "p_out_0s"]

assert not check.differences
