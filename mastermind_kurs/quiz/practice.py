"""Ungraded practice: questions, puzzles, hard cases and wrong functions to expose."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..board.strategies import Row
from ..checks.misconceptions import MISCONCEPTIONS, Misconception
from ..language import Name, Phrase, tr
from ..rules import CLASSIC, Pins, Rules, pairing, score


class MultipleChoice(NamedTuple):
    asks: Phrase
    answers: Mapping[Phrase | str | tuple[int, int], Phrase]  # words, code or pins, each with its explanation
    pegs: tuple[str, str] | None = None  # secret and guess

    @property
    def text(self) -> str:
        return str(self.asks)

    @property
    def options(self) -> dict[str, str]:
        """The right one comes first here."""
        return {_option(answer): str(explanation) for answer, explanation in self.answers.items()}

    @property
    def right(self) -> str:
        return next(iter(self.options))


def _option(answer: Phrase | str | tuple[int, int]) -> str:
    return tr("{red} rot, {white} weiss", red=answer[0], white=answer[1]) if isinstance(answer, tuple) else str(answer)


def _predict(secret: str, guess: str, why: Phrase, wrong: dict[tuple[int, int], Phrase]) -> MultipleChoice:
    return MultipleChoice(
        Phrase("Welche Stifte gibt es für diesen Tipp?"),
        dict([(score(secret, guess), why), *wrong.items()]),
        (secret, guess),
    )


QUESTIONS = {
    Name("stifte_1"): _predict(
        "2645",
        "2416",
        Phrase("Die 2 steht richtig. 4 und 6 kommen vor, aber anderswo. Die 1 fehlt."),
        {
            (1, 1): Phrase("Geh den Tipp Ziffer für Ziffer durch. Welche kommen im Code an einer anderen Stelle vor?"),
            (3, 0): Phrase("Drei Ziffern kommen vor. Aber stehen alle drei an derselben Stelle wie im Code?"),
            (1, 3): Phrase("Die 2 hat schon einen roten Stift. Und kommt die 1 im Code vor?"),
        },
    ),
    Name("stifte_2"): _predict(
        "5261",
        "1625",
        Phrase("Alle vier Ziffern kommen vor, aber keine steht an ihrer Stelle."),
        {
            (0, 0): Phrase("Keine Ziffer steht richtig. Aber kommen sie im Code vor?"),
            (4, 0): Phrase("Rot gibt es nur, wenn auch die Stelle stimmt."),
            (2, 2): Phrase("Vergleiche die Ziffern, die genau übereinander stehen."),
        },
    ),
    Name("stifte_3"): _predict(
        "4152",
        "4125",
        Phrase("4 und 1 stehen richtig. 2 und 5 sind vertauscht."),
        {
            (2, 4): Phrase("Eine Ziffer gibt rot oder weiss, nie beides. Mehr als 4 Stifte gibt es nie."),
            (2, 0): Phrase("Was ist mit der 2 und der 5?"),
            (3, 1): Phrase("Zähle die Ziffern nochmals, die genau übereinander stehen."),
        },
    ),
    Name("doppelt_1"): _predict(
        "1234",
        "5116",
        Phrase("Der Code hat nur eine 1. Sie kann nur einmal getroffen werden."),
        {
            (0, 2): Phrase("Beide Einsen im Tipp möchten die 1 im Code treffen. Wie oft geht das?"),
            (1, 1): Phrase("Keine 1 im Tipp steht an der ersten Stelle."),
            (0, 0): Phrase("Die 1 kommt im Code vor, nur an einer anderen Stelle."),
        },
    ),
    Name("doppelt_2"): _predict(
        "1234",
        "2256",
        Phrase("Rot geht vor: Die zweite 2 trifft. Für die erste bleibt nichts übrig."),
        {
            (1, 1): Phrase("Die einzige 2 im Code ist schon an den roten Stift vergeben."),
            (0, 1): Phrase("Die erste 2 darf sich nicht vordrängen. Zuerst werden alle Roten gezählt."),
            (0, 2): Phrase("Eine der beiden Zweien steht genau richtig."),
        },
    ),
    Name("doppelt_3"): _predict(
        "3312",
        "4533",
        Phrase("Zwei Dreien im Code, zwei im Tipp: Das gibt zwei Paare."),
        {
            (0, 1): Phrase("Der Code hat zwei Dreien. Jede darf einmal getroffen werden."),
            (0, 4): Phrase("Jede Ziffer gehört nur zu einem Paar."),
            (2, 0): Phrase("Die Dreien stehen nicht an denselben Stellen."),
        },
    ),
    Name("return"): MultipleChoice(
        Phrase("Was steht nach `x = zeige_doppelt(5)` in `x`?"),
        {
            Phrase("nichts (None)"): Phrase("Die Funktion zeigt 10 nur an. Ohne `return` gibt sie nichts zurück."),
            "10": Phrase("Die 10 erscheint auf dem Bildschirm. Aber gibt die Funktion sie auch zurück?"),
            "5": Phrase("Die 5 geht in die Funktion hinein. Was kommt heraus?"),
        },
    ),
    Name("lokal"): MultipleChoice(
        Phrase("Was passiert bei `print(ergebnis)` ausserhalb der Funktion?"),
        {
            Phrase("Es gibt einen Fehler"): Phrase(
                "`ergebnis` gibt es nur in der Funktion. Hinaus kommt nur der Wert hinter `return`."
            ),
            Phrase("Es erscheint 16"): Phrase(
                "Die 16 kommt mit `return` heraus. Aber kommt auch der Name `ergebnis` heraus?"
            ),
            Phrase("Es erscheint 4"): Phrase("Die 4 steht im Parameter `zahl`. Wo ist `ergebnis` entstanden?"),
        },
    ),
    Name("vier_wuerfe"): MultipleChoice(
        Phrase("Wie lang ist die Liste am Ende?"),
        {
            Phrase("1 bis 4"): Phrase("Ein doppelter Wurf wird übersprungen und nicht nachgeholt."),
            Phrase("immer 4"): Phrase("Die Schleife würfelt viermal. Landet jeder Wurf in der Liste?"),
            Phrase("0 bis 4"): Phrase("Der erste Wurf ist sicher neu."),
        },
    ),
    Name("text"): MultipleChoice(
        Phrase('Was ergibt `"12" + "34"`?'),
        {
            '"1234"': Phrase("Beides sind Texte. `+` hängt sie aneinander."),
            "46": Phrase("Das wäre bei Zahlen so. Was bedeuten die Anführungszeichen?"),
            Phrase("einen Fehler"): Phrase("Zwei Texte darf man mit `+` verbinden."),
        },
    ),
    Name("stelle"): MultipleChoice(
        Phrase("`code` ist `[5, 2, 6, 1]`. Was ist `code[1]`?"),
        {
            "2": Phrase("Python zählt ab 0. `code[0]` ist 5, `code[1]` ist 2."),
            "5": Phrase("Python beginnt nicht bei 1 zu zählen."),
            "1": Phrase("In der Klammer steht die Nummer der Stelle, nicht die Ziffer."),
        },
    ),
    Name("letzter_versuch"): MultipleChoice(
        Phrase("Der 12. Tipp ist richtig. Was muss dein Spiel melden?"),
        {
            Phrase("Gewonnen"): Phrase("Auch der letzte Versuch zählt. Prüfe deshalb zuerst auf den Sieg."),
            Phrase("Verloren"): Phrase("Du hast 12 Versuche, und der 12. gehört dazu."),
            Phrase("beides"): Phrase("Ein Spiel endet nur auf eine Art."),
        },
    ),
    Name("kopie"): MultipleChoice(
        Phrase("Was zeigt `print(code)` am Ende an?"),
        {
            "[3, 1, 2]": Phrase("`rest = code` kopiert nicht. Es ist eine einzige Liste mit zwei Namen."),
            "[3, 3, 1, 2]": Phrase("Das wäre so, wenn `rest` eine eigene Liste wäre. Ist es das?"),
            "[1, 2]": Phrase("`remove` entfernt nur das erste Vorkommen."),
        },
    ),
    Name("keine_stifte"): MultipleChoice(
        Phrase("Der Tipp 1122 bekommt keinen Stift. Was weisst du jetzt?"),
        {
            Phrase("1 und 2 fehlen im Code"): Phrase(
                "Damit bleiben nur 3, 4, 5 und 6. Von 1296 Codes sind noch 256 möglich."
            ),
            Phrase("nichts"): Phrase("Auch kein Stift ist eine Antwort. Was gäbe es, wenn eine 1 im Code wäre?"),
            Phrase("1 und 2 stehen anderswo"): Phrase("Dann gäbe es weisse Stifte."),
        },
    ),
    Name("eine_farbe"): MultipleChoice(
        Phrase("Der Tipp 4444 bekommt 2 rot. Wie viele Vieren hat der Code?"),
        {
            Phrase("genau zwei"): Phrase("Jede 4 im Code wird von 4444 rot getroffen."),
            Phrase("mindestens zwei"): Phrase("Eine dritte 4 hätte einen dritten roten Stift gegeben."),
            Phrase("höchstens eine"): Phrase("Jede Ziffer im Code wird nur einmal getroffen."),
        },
    ),
    Name("schlimmster_fall"): MultipleChoice(
        Phrase("Tipp A teilt 12 Codes in 1 + 1 + 10, Tipp B in 6 + 6. Welchen wählt Knuth?"),
        {
            Phrase("Tipp B"): Phrase("Im schlimmsten Fall bleiben 6 Codes statt 10."),
            Phrase("Tipp A"): Phrase("A hat mehr Gruppen. Aber wie viele Codes bleiben, wenn du Pech hast?"),
            Phrase("egal"): Phrase("Vergleiche die grössten Gruppen."),
        },
    ),
    Name("anzahl"): MultipleChoice(
        Phrase("Wie viele Codes gibt es mit 5 Stellen und 8 Farben?"),
        {
            Phrase("32 768"): Phrase("8 · 8 · 8 · 8 · 8, in Python `8 ** 5`."),
            "40": Phrase("Für jede Farbe an der ersten Stelle gibt es 8 an der zweiten, und so weiter."),
            Phrase("390 625"): Phrase("Das ist `5 ** 8`. Wie viele Möglichkeiten hat eine Stelle?"),
        },
    ),
    Name("mehr_codes"): MultipleChoice(
        Phrase("Du hast 5 Stellen und 8 Farben. Was gibt mehr mögliche Codes?"),
        {
            Phrase("eine Stelle mehr"): Phrase(
                "`8 ** 6` ist 262 144. Mit einer Farbe mehr sind es nur `9 ** 5`, also 59 049."
            ),
            Phrase("eine Farbe mehr"): Phrase("Das gibt `9 ** 5` Codes. Und wie viele gibt eine Stelle mehr?"),
            Phrase("beides gleich viel"): Phrase("Vergleiche `9 ** 5` mit `8 ** 6`."),
        },
    ),
}


def _rows(secret: str, *guesses: str) -> list[Row]:
    return [(guess, score(secret, guess)) for guess in guesses]


# Each has exactly one solution.
RIDDLES = {
    1: _rows("2242", "1111", "2222", "3355", "4222", "2422", "2224"),
    2: _rows("5316", "1122", "3344", "5566", "1356", "5136"),
    3: _rows("4164", "1122", "1344", "3526", "1462"),
}


class HardCase(NamedTuple):
    """A pair on which a plausible counting rule fails."""

    secret: str
    guess: str
    question: Phrase  # for whoever gets white wrong; it gives away neither the numbers nor a method

    def doubt_about(self, pins: Pins) -> str:
        """What to think about; empty if the pins are right."""
        due = score(self.secret, self.guess)
        if pins == due:
            return ""
        if pins.red + pins.white > len(self.guess):
            return tr("Der Tipp hat vier Ziffern. Wie viele Stifte kann es da höchstens geben?")
        if pins.red != due.red:
            return tr("Schau Rot nochmals an. An wie vielen Stellen steht oben und unten dasselbe?")
        return tr("Rot stimmt. {question}", question=self.question)


HARD_CASES = (
    HardCase("2456", "1223", Phrase("Wie viele Zweien würde man nach deiner Antwort im Code vermuten?")),
    HardCase("4412", "5634", Phrase("Der Tipp hat nur eine 4. Wie viele Stifte kann sie verdienen?")),
    HardCase(
        "1536", "5524", Phrase("Zwei Fünfen im Tipp wollen dieselbe 5 im Code. Was bekommt die eine, was die andere?")
    ),
    HardCase(
        "6621", "3466", Phrase("Wie viele Sechsen hat der Tipp richtig erraten? Sieht man das an deiner Antwort?")
    ),
    HardCase("2125", "2242", Phrase("Der Tipp hat drei Zweien. Für wie viele von ihnen gibt es eine 2 im Code?")),
    HardCase("5255", "2155", Phrase("Welche Ziffern im Tipp haben schon ihren Stift? Was verdienen die anderen?")),
    HardCase(
        "1122", "1211", Phrase("Schau die Einsen und die Zweien getrennt an. Wie viele Stifte verdient jede Sorte?")
    ),
)


class Suspect(NamedTuple):
    rules: Rules
    secret: str
    fault: Misconception
    cause: Phrase  # the fault's own text speaks to the pupil; this one is about the suspect


def _fault(name: str) -> Misconception:
    return next(known for known in MISCONCEPTIONS if known.id == name)


SUSPECTS = {
    Name("anton"): Suspect(
        rules=Rules(repeats=False),
        secret="1234",
        fault=_fault("white_includes_red"),
        cause=Phrase("Weiss ist genau um die Zahl der Roten zu hoch: Jeder rote Treffer zählt auch als weiss."),
    ),
    Name("berta"): Suspect(
        rules=CLASSIC,
        secret="1234",
        fault=_fault("whites_not_used_up"),
        cause=Phrase(
            "Die Roten legt Berta richtig beiseite. Aber eine einzige Ziffer im Code gibt bei Berta mehrere "
            "weisse Stifte, wenn sie im Tipp mehrmals vorkommt."
        ),
    ),
}


class PaperStep:
    """Pairing off digits by hand, reds first."""

    def __init__(self, secret: str, guess: str) -> None:
        self.secret, self.guess = secret, guess
        self.pairs: dict[int, int] = {}  # place in the guess -> place in the secret

    @property
    def pins(self) -> Pins:
        red = sum(i == j for i, j in self.pairs.items())
        return Pins(red, len(self.pairs) - red)

    def _open_reds(self) -> Sequence[int]:
        return [i for i, j in pairing(self.secret, self.guess).items() if i == j and i not in self.pairs]

    def join(self, in_guess: int, in_secret: int) -> None:
        """Raises ValueError, with the rule that the pair would break."""
        if in_secret in self.pairs.values():
            raise ValueError(tr("Diese Ziffer im Code ist schon vergeben. Jede wird höchstens einmal getroffen."))
        if in_guess in self.pairs:
            raise ValueError(tr("Diese Ziffer im Tipp hat schon ihren Stift."))
        if self.guess[in_guess] != self.secret[in_secret]:
            raise ValueError(tr("Ein Paar besteht aus zwei gleichen Ziffern."))
        if in_guess != in_secret and self._open_reds():
            raise ValueError(tr("«Rote zählen» kommt zuerst. Welche gleichen Ziffern stehen genau übereinander?"))
        self.pairs[in_guess] = in_secret

    @property
    def done(self) -> bool:
        return self.pins == score(self.secret, self.guess)
