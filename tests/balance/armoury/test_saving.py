import json

import pytest

import shootout as so
from balance.armoury.toy import TOY, gun, vest

WEAPONS = [
    gun(name, kind, price, {"Tier": 1, "Conceal": price // 100}, damage=damage)
    for name, kind, price, damage in [
        ("Snub", "handgun", 100, 4),
        ("Pump", "shotgun", 200, 5),
        ("Long", "rifle", 900, 8),
    ]
]
VESTS = [vest("Thin", 1, price=10), vest("Thick", 4, price=90, covers="all")]
FRAIL = so.variant(TOY, "frail", switches={"hit_points": 12})
ASKED = {"system": TOY, "trials": 300, "range_m": [2, 20], "seed": 3}
FINDINGS = {
    "tournament": lambda: so.tournament(catalogue=WEAPONS, group_by="tier", **ASKED),
    "price": lambda: so.price(catalogue=WEAPONS, anchor="Snub=120", worth="Conceal=5%", **ASKED),
    "rebalance": lambda: so.rebalance(
        catalogue=WEAPONS, goal=["even", "Pump wins 55%"], lock="Snub", span=4, **ASKED
    ),
    "no change": lambda: so.rebalance(catalogue=WEAPONS, within=0.45, **ASKED),
    "armours": lambda: so.rebalance(catalogue=VESTS, weapon="9mm", **ASKED),
    "sheets": lambda: so.patch_notes(
        [*WEAPONS, VESTS[0]], [*WEAPONS[:2], gun("Long", "rifle"), gun("New"), *VESTS], **ASKED
    ),
    "rules": lambda: so.patch_notes(TOY, FRAIL, catalogue=WEAPONS, trials=300),
}


@pytest.mark.parametrize("name", FINDINGS)
def test_a_finding_loads_and_reproduces_and_a_doctored_one_does_not(name, tmp_path):
    found, path = FINDINGS[name](), tmp_path / "found.json"
    found.save(path)
    assert so.load(path).render() == found.render()
    again = so.reproduce(path, [TOY, FRAIL])
    assert again and not again.notes, again
    saved = json.loads(path.read_text(encoding="utf-8"))
    saved["provenance"]["seed"] += 1
    path.write_text(json.dumps(saved), encoding="utf-8")
    assert not so.reproduce(path, [TOY, FRAIL])
