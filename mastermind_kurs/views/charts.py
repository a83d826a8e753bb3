"""`bilanz`, `vergleiche` and `gruppenbild`: strategies in figures and pictures."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from IPython.display import display

from ..board import drawing
from ..board.strategies import STRATEGIES, record, space, tally, wins
from ..language import Phrase, tr, tr_as
from ..rules import CLASSIC, to_list, to_text
from .frame import friendly, say, set_visible
from .kernel import watch
from .signatures import with_help

Chooser = Callable[[list[list[int]]], Any]


@with_help(
    Phrase(
        "Spielt eine Strategie gegen alle 1296 Codes und gibt {Versuche: Spiele} zurück.\n\n"
        "`name` ist einfach, knuth, erwartung, teile oder entropie. Oder deine Funktion: Kandidaten rein, Tipp raus."
    )
)
def bilanz(name: str | Chooser) -> dict[int, int]:
    if not callable(name):
        return dict(record(str(name)))
    chooser, codes = name, space(CLASSIC)

    def strategy(remaining: int) -> str:
        if remaining.bit_count() == 1:
            return next(codes.members(remaining))
        guess = chooser([to_list(code) for code in codes.members(remaining)])
        if not isinstance(guess, list | tuple) or len(guess) != 4 or not all(d in range(1, 7) for d in guess):
            raise ValueError(
                tr(
                    "Deine Strategie gibt {guess!r} zurück. Ein Tipp ist eine Liste mit 4 Ziffern von 1 bis 6.",
                    guess=guess,
                )
            )
        return to_text(map(int, guess))

    display(bar := w.IntProgress(max=len(codes.codes), description=tr("Spiele:")))
    tries = []
    try:
        for game in wins(strategy):
            watch.start_afresh()  # on a slow tablet, all games together take longer than any one cell may
            tries.append(game)
            bar.value = len(tries) // 16 * 16
    finally:
        set_visible(bar, False)
    return tally(tries)


def _bar(width: str, height: str, stands_out: bool) -> str:
    colour = "#e07b00" if stands_out else "#327ddc"
    size = f"width:{width};min-width:1px;height:{height};min-height:1px"
    return f'<span style="display:inline-block;{size};background-color:{colour}"></span>'


def _table(rows: list[list[str]], cell_style: str) -> str:
    """As wide as there is room. What still does not fit can be scrolled."""
    cell = f'<td style="padding:3px 2px;white-space:nowrap;{cell_style}">{{}}</td>'
    body = "".join(f"<tr>{''.join(map(cell.format, cells))}</tr>" for cells in rows)
    style = "margin:6px 0;width:100%;font-size:14px;table-layout:auto"
    return f'<div style="overflow-x:auto" tabindex="0"><table style="{style}">{body}</table></div>'


@with_help(Phrase("Zeichnet deine Bilanz neben die der bekannten Strategien."))
@friendly
def vergleiche(meine_bilanz: dict[int, int] | None = None) -> None:
    if meine_bilanz is not None and not (isinstance(meine_bilanz, dict) and meine_bilanz):
        raise ValueError(tr("Gib das Ergebnis von `bilanz(...)` an."))
    records = [(tr_as("your tally", "deine"), meine_bilanz)] if meine_bilanz else []
    records += [(str(name), record(name.german)) for name in STRATEGIES]
    columns = range(1, max(max(games) for _, games in records) + 1)
    rows = [[f"<b>{title}</b>" for title in (tr("Versuche"), *columns, tr("Total"), tr("Schnitt"))]]
    for name, games in records:
        total = sum(tries * count for tries, count in games.items())
        bars = [
            f"{games[n]}<br>" + _bar("22px", f"{games[n] // 16}px", games is meine_bilanz) if n in games else ""
            for n in columns
        ]
        rows.append([f"<b>{name}</b>", *bars, str(total), f"{total / sum(games.values()):.2f}"])
    say(
        "info",
        tr("Wie viele Spiele brauchen wie viele Versuche?"),
        html=_table(rows, "text-align:center;vertical-align:bottom"),
    )


@with_help(Phrase("Zeigt, wie ein erster Tipp die 1296 Codes nach der Antwort aufteilt."))
@friendly
def gruppenbild(tipp: str) -> None:
    if objection := CLASSIC.objection(guess := "".join(map(str, tipp)) if isinstance(tipp, list) else str(tipp)):
        raise ValueError(objection)
    sizes = {pins: group.bit_count() for pins, group in space(CLASSIC).split(guess).items()}
    worst = max(sizes.values())
    # The longest bar that any guess gives, that of 1111, has 625 codes and leaves room for its number.
    rows = [[drawing.pins(*pins), _bar(f"{n / 8:.0f}%", "14px", n == worst) + f" {n}"] for pins, n in sizes.items()]
    title = tr(
        "Tipp {guess}: {groups} Gruppen, die grösste hat {most} Codes.", guess=guess, groups=len(sizes), most=worst
    )
    say("info", title, html=_table(rows, "text-align:left;width:50%"))
