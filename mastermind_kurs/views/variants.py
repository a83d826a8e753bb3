"""`spielbrett`, `spielauswahl` and `duell`: the ways to get a board."""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any

import ipywidgets as w

from ..board.choices import chosen
from ..board.game import Duel, Game, choose_rules, tidy
from ..checks.findings import Failed, Finding
from ..checks.generator import malformed
from ..checks.scorer import judge, pins_of
from ..language import Name, Phrase, tr
from ..rules import HOLE, Pins, Rules, score, to_list, to_text
from ..verdict.in_process import watched
from .board import Board, Options
from .frame import box, button, entry, friendly, named, row, set_visible, show
from .signatures import callers_namespace, with_help

Lookup = Callable[[], Callable[..., Any]]  # gives a pupil's function as it is at that moment

_LEVELS = {
    Phrase("Leicht: 4 Stellen, keine Farbe doppelt"): "leicht",
    Phrase("Klassisch: 4 Stellen, 6 Farben"): "klassisch",
    Phrase("Super: 5 Stellen, 8 Farben"): "super",
    Phrase("Super mit leeren Löchern"): "luecken",
    Phrase("Safe-Knacker: 4 Ziffern von 0 bis 9"): "safe",
    Phrase("Wort-Mastermind: 4 Buchstaben"): "wort",
}


@with_help(
    Phrase(
        "Zeigt das Spielbrett. Stufen: leicht, klassisch, super, luecken, safe, wort.\n\n"
        "Mit `erzeuge_code=` und `bewerte=` spielt es mit deinen eigenen Funktionen."
    )
)
@friendly
def spielbrett(
    stufe: str = "klassisch",
    *,
    erzeuge_code: Callable[..., Any] | None = None,
    bewerte: Callable[..., Any] | None = None,
    stellen: int | None = None,
    farben: int | None = None,
    reihen: int | None = None,
    stifte: str = "rot",
    coach: bool = False,
    zeige_richtige: bool = False,
) -> None:
    rules = choose_rules(stufe, stellen, farben, reihen)
    if (is_black := chosen({Name("rot"): False, Name("schwarz"): True}, stifte)) is None:
        raise ValueError(tr('`stifte` muss "rot" oder "schwarz" sein.'))
    for name, function in ((Name("erzeuge_code"), erzeuge_code), (Name("bewerte"), bewerte)):
        if function is not None and not callable(function):
            raise ValueError(tr("Gib die Funktion selbst an, ohne Klammern dahinter: `{name}={name}`.", name=name))
    notebook = callers_namespace()
    generator, scorer = (function and _latest(function, notebook) for function in (erzeuge_code, bewerte))
    show(Board(rules, games(rules, generator, scorer), Options(is_black, coach, zeige_richtige)))


def _latest(function: Callable[..., Any], notebook: dict[str, Any]) -> Lookup:
    """A board outlives the cell that made it, and the pupil mends the function meanwhile. So it goes by the name."""
    names = [name for name, value in notebook.items() if value is function and not name.startswith("_")]
    if not names:
        return lambda: function
    # A function that was brought in from another lesson may go by another name here.
    name = own if (own := getattr(function, "__name__", "")) in names else names[0]

    def look_up() -> Callable[..., Any]:
        if callable(latest := notebook.get(name)):
            return latest
        advice = tr("Führe die Zelle mit deiner Funktion nochmals aus.")
        raise Failed(Finding("shadowed_name", tr("`{name}` ist gerade keine Funktion.", name=name), advice))

    return look_up


def games(rules: Rules, generator: Lookup | None = None, scorer: Lookup | None = None) -> Callable[[], Game]:
    rng = Random()

    def own_secret(generator: Callable[..., Any]) -> str:
        sizes = [rules.places, len(rules.symbols.replace(HOLE, ""))] if inspect.signature(generator).parameters else []
        function = watched(generator)
        outcome = function.calls([sizes], seed=rng.getrandbits(32))[0]
        if finding := malformed(function, sizes, outcome, rules.places):
            raise Failed(finding)
        legal = set(outcome.value) <= set(to_list(rules.symbols))
        if not legal or rules.objection(to_text(outcome.value)):
            message = tr(
                "{call} gibt `{value}` zurück. Dieser Code ist hier nicht erlaubt.",
                call=function.written(sizes),
                value=outcome.shown,
            )
            raise Failed(Finding("illegal_code", message, tr("Der Selbsttest sagt dir mehr.")))
        return to_text(outcome.value)

    def own_pins(secret: str, guess: str) -> Pins:
        assert scorer
        function, pair = watched(scorer()), (to_list(secret), to_list(guess))
        outcome = function.call(*pair)
        if (pins := pins_of(outcome.value)) is not None:
            return pins
        finding = judge(function, pair, outcome)
        assert finding
        raise Failed(finding)

    return lambda: Game(rules, own_secret(generator()) if generator else rules.draw(rng), own_pins if scorer else score)


@with_help(Phrase("Das Spielbrett mit einem Menü für alle Varianten."))
def spielauswahl() -> None:
    levels = [(str(label), name) for label, name in _LEVELS.items()]
    level = named(w.Dropdown(options=levels, value="klassisch", layout={"width": "360px"}), tr("Variante"))
    labels = (tr("schwarze Stifte"), tr("Coach"), tr("richtige Stellen zeigen"))
    switches = [w.Checkbox(description=label, indent=False, layout={"width": "auto"}) for label in labels]
    holder = w.VBox()

    def options() -> Options:
        return Options(*(switch.value for switch in switches))

    def lay_out(_: object = None) -> None:
        rules = choose_rules(level.value)
        holder.children = [Board(rules, games(rules), options())]

    level.observe(lay_out, "value")
    for switch in switches:
        switch.observe(lambda _: holder.children[0].switch(options()), "value")
    lay_out()
    show(row([level, *switches]), holder)


@with_help(Phrase("Zu zweit an einem Gerät: Wer den Code mit weniger Versuchen knackt, gewinnt."))
@friendly
def duell(
    erste: str = "Person 1", zweite: str = "Person 2", stufe: str = "klassisch", reihen: int | None = None
) -> None:
    show(Match(Duel((str(erste), str(zweite))), choose_rules(stufe, rows=reihen)))


def _result(game: int, player: str, tries: int | None) -> str:
    if tries:
        return tr("Spiel {game}: {player} knackt den Code in Versuch {number}.", game=game, player=player, number=tries)
    return tr("Spiel {game}: {player} scheitert.", game=game, player=player)


class Match(w.VBox):
    def __init__(self, duel: Duel, rules: Rules) -> None:
        self.duel, self.rules = duel, rules
        self.status, self.message, self.table = w.HTML(), w.HTML(), w.VBox()
        self.field = entry(tr("Geheimcode"), tr("Geheimcode"), self.start, self.start, hidden=True)
        # Tapping the button takes the focus from the field, which hands the code over.
        self.setting = row([self.field, button(tr("Code verstecken"), lambda: None, "primary")])
        super().__init__([self.status, self.setting, self.message, self.table])
        self.announce()

    def announce(self) -> None:
        duel = self.duel
        results = [_result(n + 1, duel.players[1 - n % 2], tries) for n, tries in enumerate(duel.tries)]
        set_visible(self.setting, not duel.winner)
        if duel.winner:
            self.status.value = box("good", tr("{winner} gewinnt das Duell!", winner=duel.winner), *results)
            return
        title = tr("{setter} versteckt einen Code. {guesser}, schau weg!", setter=duel.setter, guesser=duel.guesser)
        if duel.tries and len(duel.tries) % 2 == 0:
            title = tr("Unentschieden, also zwei weitere Spiele.") + f" {title}"
        self.status.value = box("info", title, *results)

    def start(self, text: str) -> None:
        if objection := self.rules.objection(secret := tidy(text), called="Code"):
            self.message.value = box("open", objection)
            return
        self.message.value = ""
        set_visible(self.setting, False)
        self.status.value = box("info", tr("{guesser} rät.", guesser=self.duel.guesser))
        self.table.children = [Board(self.rules, lambda: Game(self.rules, secret), Options(), self.finish)]

    def finish(self, game: Game) -> None:
        self.duel.record(game)
        self.announce()
