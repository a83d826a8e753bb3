"""What a slip costs: a quarter of the exercise, unless the rubric gives more."""

import math
from dataclasses import replace

from mastermind_kurs.language import tr
from mastermind_kurs.slips.search import Repair, Slip

from ..model.result import MendedLine, PaidSlip, Result, Row


def quarter(points: float) -> float:
    """Rounded up to a half point."""
    return math.ceil(points / 2) / 2


def _described(slip: Slip, cost: float) -> PaidSlip:
    return PaidSlip(slip.kind, slip.title, cost, [MendedLine(*change) for change in slip.changes])


def paying_for(repair: Repair, result: Result, mended: Result) -> Result:
    """The mended code's points, less a quarter for each slip."""
    left, costs = mended.points, []
    for _ in repair.slips:
        costs.append(cost := min(quarter(result.max_points), left))
        left = round(left - cost, 2)
    shown = result.because(repair.explained)
    if result.status == "failed" and result.points >= left and result.points:
        return replace(shown, slips=[_described(slip, 0) for slip in repair.slips])
    slips = list(zip(repair.slips, costs, strict=True))
    rows = [Row(tr("Flüchtigkeitsfehler: {title}", title=slip.title), -cost, 0, "failed") for slip, cost in slips]
    shown = replace(shown, points=left, rubric=mended.rubric + rows, checked=mended.checked, mended=True)
    shown = replace(shown, slips=[_described(slip, cost) for slip, cost in slips]).noting(*mended.notes)
    if mended.status == "passed":
        return shown
    both = {"first": shown.message, "then": mended.message}
    message = tr("{first} – Ohne diesen Fehler bleibt ein weiterer: {then}", **both)
    if mended.status == "review":
        message = tr("{first} – Auch ohne diesen Fehler gilt: {then}", **both)
    next_step = tr("{first} Danach: {then}", first=shown.next_step, then=mended.next_step)
    crashed = shown.crashed or mended.crashed
    return replace(shown, status=mended.status, message=message, next_step=next_step, crashed=crashed)
