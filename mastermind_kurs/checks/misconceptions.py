"""Wrong ways to count pins, each runnable, each with what to tell a pupil whose code answers just like it.

Different bugs can give the same numbers. So a text describes the behaviour and asks; it never says what the
pupil's code looks like. The first entry that fits wins. `{one}` is the list `a` that is gone through, `{other}` the
list `b` that is searched; an entry that uses them is also tried with the two lists exchanged.
"""

from collections.abc import Callable, Iterator
from operator import eq
from typing import NamedTuple

from ..language import Phrase, tr_as
from ..rules import score

Code = list[int]
Scorer = Callable[[Code, Code], tuple[int, int]]


class Misconception(NamedTuple):
    id: str
    scorer: Scorer
    behaviour: Phrase
    question: Phrase
    is_mirrored: bool = False

    @property
    def text(self) -> str:
        return self._with_lists(self.behaviour)

    @property
    def advice(self) -> str:
        return self._with_lists(self.question)

    def _with_lists(self, phrase: Phrase) -> str:
        guess, code = tr_as("one of the two lists", "Tipp"), tr_as("one of the two lists", "Code")
        return phrase.format(one=code, other=guess) if self.is_mirrored else phrase.format(one=guess, other=code)


MISCONCEPTIONS: list[Misconception] = []


def wrong(name: str, text: Phrase, advice: Phrase) -> Callable[[Scorer], Scorer]:
    def register(scorer: Scorer) -> Scorer:
        def mirrored(secret: Code, guess: Code) -> tuple[int, int]:
            return scorer(guess, secret)

        MISCONCEPTIONS.append(Misconception(name, scorer, text, advice))
        if "{" in text.german + advice.german:
            MISCONCEPTIONS.append(Misconception(name, mirrored, text, advice, is_mirrored=True))
        return scorer

    return register


def _red(b: Code, a: Code) -> int:
    return sum(map(eq, b, a))


def _rest(of: Code, other: Code) -> Code:
    return [x for x, y in zip(of, other, strict=True) if x != y]


def _shared(b: Code, a: Code) -> int:
    return sum(min(a.count(x), b.count(x)) for x in set(a))


def _places(b: Code, a: Code) -> Iterator[tuple[int, int, bool]]:
    return ((i, x, x == b[i]) for i, x in enumerate(a))


_RED_OR_WHITE = Phrase("Eine Ziffer gibt einen roten oder einen weissen Stift, nie beide. Wie verhinderst du das?")
_CROSS_OUT = Phrase("Weisse abstreichen: Woran erkennst du, dass eine Ziffer im {other} schon vergeben ist?")
_BOTH_LISTS = Phrase("Rest sammeln: Eine rote Stelle ist in beiden Listen vergeben. Was bleibt im Code, was im Tipp?")
_REDS_FIRST = Phrase("«Rote zählen» kommt zuerst, und zwar für alle vier Stellen. Wann erst darf es um Weiss gehen?")
_BY_PLACE = Phrase(
    "Rote zählen: Es geht um die Stelle, nicht um den ersten Fund. Auch `index` findet immer nur den ersten."
)
_EACH_COUNTS = Phrase("Zwei gleiche Ziffern können zwei Stifte geben. Merkst du dir Ziffern, wo es um Stellen geht?")

wrong(
    "swapped",
    Phrase("Rot und Weiss sind vertauscht."),
    Phrase("Welche der beiden Zahlen soll zuerst kommen?"),
)(lambda b, a: (score(b, a).white, _red(b, a)))
wrong(
    "never_matches",
    Phrase("Bei dir gibt es nie einen Treffer, nicht einmal bei vier gleichen Stellen."),
    Phrase('Werden die Zähler je erhöht? Und vergleichst du Zahlen mit Zahlen? `"3"` ist nicht gleich `3`.'),
)(lambda b, a: (0, 0))
wrong(
    "white_never_counted",
    Phrase("Rot stimmt, aber Weiss ist immer 0."),
    Phrase("Wann soll Weiss um 1 steigen? Läuft diese Zeile bei dir je?"),
)(lambda b, a: (_red(b, a), 0))
wrong(
    "every_miss_is_white",
    Phrase("Jede Stelle, die nicht rot ist, zählt bei dir als weiss."),
    Phrase("Was gibt es für eine Ziffer, die im Code gar nicht vorkommt?"),
)(lambda b, a: (_red(b, a), 4 - _red(b, a)))
wrong(
    "white_includes_red",
    Phrase("Weiss ist genau um die Zahl der Roten zu hoch: Jeder rote Treffer zählt auch als weiss."),
    _RED_OR_WHITE,
)(lambda b, a: (_red(b, a), _shared(b, a)))
wrong(
    "white_includes_red",
    Phrase("Jede Ziffer im {one}, die im {other} vorkommt, zählt bei dir als weiss, auch die roten."),
    _RED_OR_WHITE,
)(lambda b, a: (_red(b, a), sum(x in b for x in a)))
wrong(
    "white_includes_red", Phrase("Jedes Paar gleicher Ziffern zählt bei dir als weiss, auch die roten."), _RED_OR_WHITE
)(lambda b, a: (_red(b, a), sum(b.count(x) for x in a)))
wrong(
    "white_includes_red",
    Phrase("Jede gemeinsame Ziffer zählt bei dir einmal als weiss, auch wenn sie rot ist."),
    _RED_OR_WHITE,
)(lambda b, a: (_red(b, a), len(set(a) & set(b))))
wrong(
    "white_means_absent",
    Phrase("Weiss zählt bei dir die Ziffern im {one}, die im {other} gar nicht vorkommen."),
    Phrase("Lies die Regel nochmals: Wofür gibt es einen weissen Stift?"),
)(lambda b, a: (_red(b, a), sum(x not in b for x in a)))
wrong(
    "red_subtracted_twice",
    Phrase("Weiss ist genau um die Zahl der Roten zu tief."),
    Phrase("Ziehst du die Roten ab, obwohl sie in Weiss gar nicht mitgezählt sind?"),
)(lambda b, a: (_red(b, a), score(b, a).white - _red(b, a)))
wrong(
    "red_ignores_place",
    Phrase("Jede Ziffer im {one}, die irgendwo im {other} vorkommt, zählt bei dir als rot."),
    Phrase("Rote zählen: Was muss ausser der Ziffer noch stimmen? Welche Bedingung prüfst du zuerst?"),
)(lambda b, a: (sum(x in b for x in a), 0))
wrong(
    "red_counted_as_white",
    Phrase("Jede Ziffer im {one}, die im {other} vorkommt, zählt bei dir als weiss. Rot bleibt 0."),
    Phrase("Eine rote Ziffer kommt auch «irgendwo» vor. Welche Bedingung musst du deshalb zuerst prüfen?"),
)(lambda b, a: (0, sum(x in b for x in a)))
wrong(
    "nothing_used_up",
    Phrase(
        "Bei dir gibt jede nicht rote Ziffer im {one} einen weissen Stift, wenn sie irgendwo im {other} vorkommt. "
        "Auch dann, wenn die Ziffer dort schon vergeben ist."
    ),
    Phrase("Jede Ziffer darf nur einmal getroffen werden. Welche sind noch übrig, wenn du die Roten gezählt hast?"),
)(lambda b, a: (_red(b, a), sum(x in b for x in _rest(a, b))))
wrong(
    "every_pair_counts",
    Phrase("Bei dir gibt jedes Paar gleicher Ziffern einen Stift. So zählt eine Ziffer mehrmals."),
    Phrase("Jede Ziffer darf nur zu einem Paar gehören. Wie merkst du dir, welche schon vergeben sind?"),
)(lambda b, a: (_red(b, a), sum(b.count(x) for x in a) - _red(b, a)))
wrong(
    "every_pair_counts",
    Phrase("Eine nicht rote Ziffer im {one} gibt bei dir für jede gleiche Ziffer im {other} einen Stift."),
    _CROSS_OUT,
)(lambda b, a: (_red(b, a), sum(b.count(x) for x in _rest(a, b))))
wrong(
    "every_pair_counts",
    Phrase("Die Roten legst du richtig beiseite. Im Rest gibt aber jedes Paar gleicher Ziffern einen Stift."),
    Phrase("Weisse abstreichen: Was muss passieren, sobald eine Ziffer ihr Gegenstück gefunden hat?"),
)(lambda b, a: (_red(b, a), sum(_rest(b, a).count(x) for x in _rest(a, b))))
wrong(
    "whites_not_used_up",
    Phrase(
        "Die Roten legst du richtig beiseite. Aber eine einzige Ziffer im {other} gibt bei dir mehrere weisse "
        "Stifte, wenn sie im {one} mehrmals vorkommt."
    ),
    Phrase(
        "Weisse abstreichen: Ein weisser Stift verbraucht genau eine Ziffer im Code und genau eine im Tipp. Ist "
        "danach beides vergeben, und hört die Suche auf?"
    ),
)(lambda b, a: (_red(b, a), sum(x in _rest(b, a) for x in _rest(a, b))))
wrong(
    "red_used_again",
    Phrase("Eine rote Ziffer im {one} kann bei dir zusätzlich einen weissen Stift geben."),
    _BOTH_LISTS,
)(lambda b, a: (_red(b, a), _shared(_rest(b, a), a)))
wrong(
    "red_used_again",
    Phrase(
        "Jede Ziffer im {one} gibt bei dir einen weissen Stift, wenn sie im Rest vom {other} vorkommt. Auch wenn sie "
        "selbst schon rot ist."
    ),
    _BOTH_LISTS,
)(lambda b, a: (_red(b, a), sum(x in _rest(b, a) for x in a)))
wrong(
    "red_used_again",
    Phrase(
        "Jede Ziffer im {one} gibt bei dir einen weissen Stift, wenn sie im {other} an einer anderen Stelle steht. "
        "Auch wenn sie selbst schon rot ist."
    ),
    _RED_OR_WHITE,
)(lambda b, a: (_red(b, a), sum(x in b[:i] + b[i + 1 :] for i, x in enumerate(a))))
wrong(
    "markers_match",
    Phrase("Zu den richtigen Weissen kommt bei dir für jeden roten Stift ein falscher dazu, oder mehrere."),
    Phrase(
        "Findet deine Suche nach Weiss auch die abgestrichenen Stellen? Zwei gleiche Markierungen sind für Python "
        "ein Paar."
    ),
)(lambda b, a: (_red(b, a), _red(b, a) + sum(x in _rest(b, a) for x in _rest(a, b))))
wrong(
    "each_value_once",
    Phrase("Jede gemeinsame Ziffer zählt bei dir nur einmal, und davon gehen die Roten ab. So wird Weiss zu klein."),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), len(set(a) & set(b)) - _red(b, a)))
wrong(
    "each_value_once",
    Phrase("Jede gemeinsame Ziffer zählt bei dir nur einmal, auch wenn sie in beiden Listen doppelt ist."),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), max(0, len(set(a) & set(b)) - _red(b, a))))
wrong(
    "each_value_once",
    Phrase(
        "Dieselbe Ziffer gibt bei dir höchstens einen weissen Stift, auch wenn sie in beiden Listen doppelt übrig ist."
    ),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), len(set(_rest(a, b)) & set(_rest(b, a)))))


def _red_values(b: Code, a: Code) -> set[int]:
    return {x for _, x, red in _places(b, a) if red}


wrong(
    "each_value_once",
    Phrase("Jede Ziffer gibt bei dir höchstens einen Stift. Zwei gleiche Rote zählen nur einmal."),
    _EACH_COUNTS,
)(lambda b, a: (len(_red_values(b, a)), len(set(a) & set(b) - _red_values(b, a))))
wrong(
    "each_value_once",
    Phrase("Eine Ziffer, die irgendwo rot ist, gibt bei dir nie einen weissen Stift, und jede andere höchstens einen."),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), len(set(a) & set(b) - _red_values(b, a))))
wrong(
    "red_blocks_its_value",
    Phrase(
        "Eine Ziffer, die irgendwo rot ist, gibt bei dir nie einen weissen Stift. Jede andere im {one} zählt, so oft "
        "sie dort steht."
    ),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), sum(x in b and x not in _red_values(b, a) for x in a)))
wrong(
    "each_value_once",
    Phrase(
        "Nur die erste von gleichen Ziffern im {one} kann bei dir weiss werden. Das wird sie sogar, wenn ihr "
        "Gegenstück zu einem späteren Rot gehört."
    ),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), sum(not red and x in b and x not in a[:i] for i, x, red in _places(b, a))))
wrong(
    "each_value_once",
    Phrase(
        "Gleiche Ziffern im {one} geben bei dir zusammen höchstens einen weissen Stift. Den geben sie sogar, wenn "
        "ihr Gegenstück schon rot ist."
    ),
    _EACH_COUNTS,
)(lambda b, a: (_red(b, a), len(set(_rest(a, b)) & set(b))))


def _first_come(b: Code, a: Code) -> list[bool]:
    """For each digit that still finds a partner when its turn comes: is it red?"""
    return [red for i, x, red in _places(b, a) if a[:i].count(x) < b.count(x)]


wrong(
    "one_pass",
    Phrase(
        "Ein früher weisser Stift verbraucht bei dir eine Ziffer im {other}, die später rot wäre. Der rote Stift "
        "geht verloren."
    ),
    _REDS_FIRST,
)(lambda b, a: (_first_come(b, a).count(True), _first_come(b, a).count(False)))
wrong(
    "one_pass",
    Phrase("Bei dir gibt es einen weissen Stift für eine Ziffer im {other}, die weiter hinten noch rot wird."),
    _REDS_FIRST,
)(lambda b, a: (_red(b, a), _first_come(b, a).count(False)))


@wrong(
    "one_pass",
    Phrase("Ein früher weisser Stift streicht bei dir eine Ziffer im {other} ab, die später rot wäre."),
    _REDS_FIRST,
)
def _strikes_as_it_goes(b: Code, a: Code) -> tuple[int, int]:
    left, struck = dict(enumerate(b)), []
    for i, x in enumerate(a):
        if (j := i if left.get(i) == x else next((j for j in left if left[j] == x), None)) is not None:
            struck.append(j == i)
            del left[j]
    return struck.count(True), struck.count(False)


def _by_first(b: Code, a: Code, is_red: Callable[[int, int], bool]) -> tuple[int, int]:
    verdicts = [is_red(i, x) for i, x in enumerate(a) if x in b]
    return verdicts.count(True), verdicts.count(False)


wrong(
    "first_place_decides",
    Phrase("Ob eine Ziffer im {one} rot ist, hängt bei dir davon ab, wo sie in beiden Listen zum ersten Mal steht."),
    _BY_PLACE,
)(lambda b, a: _by_first(b, a, lambda i, x: b.index(x) == a.index(x)))
wrong(
    "first_place_decides",
    Phrase("Von gleichen Ziffern im {other} kann bei dir nur die erste einen roten Stift geben."),
    _BY_PLACE,
)(lambda b, a: _by_first(b, a, lambda i, x: b.index(x) == i))
wrong(
    "first_place_decides",
    Phrase("Gleiche Ziffern im {one} werden bei dir alle so bewertet wie die erste von ihnen."),
    _BY_PLACE,
)(lambda b, a: _by_first(b, a, lambda i, x: b[a.index(x)] == x))


def _only(b: Code, a: Code, places: slice) -> tuple[int, int]:
    verdicts = [red for _, x, red in list(_places(b, a))[places] if x in b]
    return verdicts.count(True), verdicts.count(False)


wrong(
    "stops_after_first_place",
    Phrase("Du bewertest nur die erste Stelle im {one}."),
    Phrase(
        "Läuft deine Schleife ganz durch, oder verlässt du sie schon nach der ersten Stelle? Achte auf die Einrückung."
    ),
)(lambda b, a: _only(b, a, slice(1)))
wrong(
    "only_last_place",
    Phrase("Du bewertest nur die letzte Stelle im {one}."),
    Phrase(
        "Werden die Zähler in jedem Durchgang wieder 0? Oder steht das Zählen erst nach der Schleife? Achte auf die "
        "Einrückung."
    ),
)(lambda b, a: _only(b, a, slice(3, 4)))
wrong(
    "counter_stuck_at_one",
    Phrase("Rot und Weiss kommen bei dir nie über 1 hinaus."),
    Phrase("Wird der Zähler erhöht oder nur auf 1 gesetzt? `=+ 1` ist nicht dasselbe wie `+= 1`."),
)(lambda b, a: (min(1, _red(b, a)), min(1, score(b, a).white)))


@wrong(
    "skips_after_removal",
    Phrase("Nach einem weissen Treffer überspringst du die nächste Ziffer im {one}."),
    Phrase(
        "Wird eine Liste kürzer, während eine Schleife über sie läuft? Dann rutscht alles um eine Stelle nach vorn."
    ),
)
def _removes_while_looping(b: Code, a: Code) -> tuple[int, int]:
    rest_b, rest_a = _rest(b, a), _rest(a, b)
    for x in rest_a:
        if x in rest_b:
            rest_b.remove(x)
            rest_a.remove(x)
    return _red(b, a), 4 - _red(b, a) - len(rest_a)


@wrong(
    "skips_after_removal",
    Phrase("Folgt ein roter Treffer direkt auf einen roten, zählt er bei dir als weiss."),
    Phrase("Wird eine Liste kürzer, während du sie durchgehst? Dann rutscht alles um eine Stelle nach vorn."),
)
def _skips_after_red(b: Code, a: Code) -> tuple[int, int]:
    red = "".join("01"[red] for _, _, red in _places(b, a)).replace("11", "10").count("1")
    return red, _shared(b, a) - red
