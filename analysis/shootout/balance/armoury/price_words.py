"""What `price` found, in words and tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.armoury.finding import ListFinding, count_of, value
from shootout.balance.stopping import so_far
from shootout.results.finding import Finding
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term, series

FAIR_PRICE = Term("fair price", "fair price", "")


class Prices(ListFinding):
    study = "price"
    answers = ("fair price",)
    heading = "What each should cost"
    has_fixed_rows = True
    charts = ("armoury.prices",)

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        """Fair prices follow from the ratings, and 0.2.0 gave them too narrow an interval."""
        return [name for name in super().comparable(again, frame) if name != "fair_price"]

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        found = super().quantity(words, measure)
        return found if "win_rate" in self.frame else Quantity("fair_price", FAIR_PRICE, False)

    def topic(self, words: Words) -> str:
        if self.entry_type == "fighter":
            return "fair prices, by fights between mixed armies of about equal cost"
        return f"fair prices, by the strength of {super().topic(words)}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        rows = self.entries().astype({"price": float})
        yield from so_far(words)
        if rows["price"].isna().all():
            least, most = (value(rows["fair_price"].agg(end)) for end in ("min", "max"))
            yield f"fair prices run from {least} to {most} in {words.games(words.systems)}"
            return
        counts = (
            f"{own['verdict'].isin(['bargain', 'rip-off']).sum() or 'none'} of "
            f"{count_of(own['price'].count(), self.entry_type)} in {game}"
            for game, own in self.decided(words)
        )
        if rows["verdict"].isin(["bargain", "rip-off"]).any():
            yield f"price is out of step with strength for {series(counts)}"
        else:
            yield f"no price is surely out of step with strength in {words.games(words.systems)}"
        rows = rows.assign(ratio=rows["price"] / rows["fair_price"])
        for verdict, lead, cheapest in (("bargain", "best", True), ("rip-off", "worst", False)):
            own = rows[rows["verdict"] == verdict].sort_values("ratio", ascending=cheapest)
            for row in own.head(1).to_dict("records"):
                prices = f"costs {value(row['price'])} and is worth {value(row['fair_price'])}"
                name, game = words.name(row["name"]), self.in_game(words, row)
                yield f"the {lead} {verdict} is {name}, which {prices}{game}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        low, fair, high = (self.frame[f"fair_price{end}"] for end in ("_lo", "", "_hi"))
        ratios = pd.concat([high / fair, fair / low])
        if not (most := ratios[np.isfinite(ratios)].max()) > 1:
            return ""
        size = f"a factor of {most:.2g}" if most >= 2 else f"{np.ceil(100 * most) - 100:.0f}%"
        return f"With other dice, a fair price might differ by up to {size}."

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame = self.frame
        figures: dict[str, Any] = {
            **({"win rate, %": percents(frame, "win_rate")} if "win_rate" in frame else {}),
            "price": frame["price"].map(_money),
            "fair price": frame["fair_price"].map(_money),
            "verdict": frame["verdict"],
        }
        if self.entry_type == "fighter":
            low, high = (frame[f"fair_price_{end}"].map(_money) for end in ("lo", "hi"))
            figures["fair price"] += (" (" + low + " to " + high + ")").where(low != high, "")
        return self.trimmed(words, frame[["system", self.entry_type]].assign(**figures))


def _money(amount: float) -> str:
    return "" if pd.isna(amount) else f"{amount:,.0f}" if amount >= 100 else f"{amount:g}"
