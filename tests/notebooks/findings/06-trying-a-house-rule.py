"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

assert touched["weapon"].is_unique and (touched["points"] > 0).all()

shorter = -fights.frame.set_index("armour")["difference"]
assert 0.5 < shorter["kevlar vest"] < 1.5 and shorter["none"] == 0

assert so.compare(**magnum, exact=True).frame["p_fatal"].item() < 0.16
for av, is_enough in (5, False), (6, True):
    tried = so.compare(**magnum, rule=house, set={"kevlar vest.leadchrome.av": av}, exact=True)
    assert (tried.frame["p_fatal"].item() < 0.16) == is_enough

modes = rulings.frame.query("switch == 'mode'")["change"]
assert len(modes) == 2 and (modes > 0.3).all()
effect = so.diff(rule=house, exact=True, **magnum)
assert 0 < effect.frame["difference"].item() < 0.05
