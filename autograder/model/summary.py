"""The three lines that open a pupil's feedback. They claim nothing about a mark that the teacher has yet to look at."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from mastermind_kurs.language import Phrase, quoted, tr, tr_count

from .class_results import Mark, Student
from .numbers import number
from .paper import PaperMark

HEADINGS = Phrase("Das klappt"), Phrase("Grösster Abzug"), Phrase("Als Nächstes")
MOST_NAMED = 3  # exercises in one line
Titled = list[tuple[str, Mark]]


class Summary(NamedTuple):
    works: str
    cost: str
    to_do: str

    @property
    def lines(self) -> list[tuple[str, str]]:
        return list(zip(map(str, HEADINGS), self, strict=True))


def summary(student: Student, titles: Mapping[str, str]) -> Summary:
    marks = [(titles[id], mark) for id, mark in student.exercises.items()]
    # Bonus exercises cost nothing, so they are the subject only in a round that has no others.
    marks = [one for one in marks if not one[1].bonus] or [one for one in marks if one[1].code or one[1].overridden]
    return Summary(_works(student, marks), *_cost_and_step(student, marks))


def _named(marks: Titled) -> str:
    titles = [quoted(title) for title, _ in marks]
    return tr(" und ").join(filter(None, [", ".join(titles[:-1]), titles[-1]]))


def _points_for(what: str, points: float, most: float) -> str:
    return tr_count(
        "Bei {what} hast du {points} von {most} Punkten.",
        "Bei {what} hast du {points} von {most} Punkten.",
        most,
        what=what,
        points=number(points),
        most=number(most),
    )


def _loss(mark: Mark) -> float:
    return round(mark.max_points - mark.points, 2)


def _is_untouched(mark: Mark) -> bool:
    return mark.status in ("missing", "not_attempted") and not mark.overridden


def _has_only_slips(mark: Mark) -> bool:
    """The rubric is that of the mended code, and a slip's own line has no maximum."""
    holds = all(row.points >= row.max_points for row in mark.rubric if row.max_points)
    return mark.mended and bool(mark.slips) and holds and not mark.overridden


def _works(student: Student, marks: Titled) -> str:
    settled = sorted((one for one in marks if not one[1].needs_a_look), key=lambda one: -one[1].points)
    full = [(title, mark) for title, mark in settled if _loss(mark) <= 0 < mark.points]
    if full and len(full) == len(marks):
        return tr("Du hast in jeder Übung die volle Punktzahl. Sehr gut!")
    if len(full) > MOST_NAMED:
        return tr_count(
            "In {full} von {count} Übungen hast du die volle Punktzahl, zum Beispiel bei {exercise}.",
            "In {full} von {count} Übungen hast du die volle Punktzahl, zum Beispiel bei {exercise}.",
            len(marks),
            full=len(full),
            exercise=_named(full[:1]),
        )
    if full:
        return tr("Bei {exercises} hast du die volle Punktzahl.", exercises=_named(full))
    for title, mark in (one for one in settled if one[1].points > 0):
        if _has_only_slips(mark):
            return tr("Bei «{title}» stimmt deine Lösung bis auf Flüchtigkeitsfehler.", title=title)
        met = [row for row in mark.rubric if row.state == "met" and row.points > 0]
        if met and not mark.overridden and not mark.mended:
            row = max(met, key=lambda row: row.points)
            return tr("Bei «{title}» stimmt schon das: {rubric_line}.", title=title, rubric_line=row.title)
        return tr_count(
            "Bei «{title}» hast du schon {points} von {most} Punkten.",
            "Bei «{title}» hast du schon {points} von {most} Punkten.",
            mark.max_points,
            title=title,
            points=number(mark.points),
            most=number(mark.max_points),
        )
    if len(settled) < len(marks):
        return tr("Das steht noch nicht fest. Deine Lehrperson sieht es sich an.")
    if begun := [one for one in marks if one[1].code and not _is_untouched(one[1])]:
        return tr("Du hast mit {exercise} angefangen. Darauf kannst du aufbauen.", exercise=_named(begun[:1]))
    if student.nothing_handed_in:
        return tr("Das lässt sich noch nicht sagen, denn von dir ist keine Abgabe angekommen.")
    return tr("Das lässt sich noch nicht sagen, denn für die Übungen liegt keine Lösung von dir vor.")


def _causes(marks: Titled) -> list[Titled]:
    """The marks that lose points, the dearest cause first. One fault in a whole program may cost in several."""
    found: dict[object, Titled] = defaultdict(list)
    for title, mark in marks:
        if _loss(mark) > 0 and not mark.needs_a_look:
            fault = title if mark.overridden else (mark.code, mark.message)
            found[mark.status if _is_untouched(mark) else fault].append((title, mark))
    return sorted(found.values(), key=lambda cause: -sum(_loss(mark) for _, mark in cause))


def _dearer_paper(student: Student, loss: float) -> PaperMark | None:
    """The paper that costs more of the grade than these points for code do."""
    costs = {one: one.percent * (1 - (one.points or 0) / one.max_points) for one in student.papers if one.counts}
    of_code = (100 - sum(one.percent for one in costs)) * loss / (student.max_points or 1)
    return max((one for one in costs if costs[one] > of_code), key=costs.__getitem__, default=None)


def _cost_and_step(student: Student, marks: Titled) -> tuple[str, str]:
    if student.excused:
        return tr("Keiner, denn du bist entschuldigt."), tr("Frag deine Lehrperson, ob du etwas nachholen sollst.")
    cause = next(iter(_causes(marks)), [])
    is_open = student.provisional or any(mark.needs_a_look for _, mark in marks)
    if paper := _dearer_paper(student, sum(_loss(mark) for _, mark in cause)):
        cost = _points_for(quoted(paper.title), paper.points or 0, paper.max_points)
        step = tr(
            "Geh dein Blatt zu «{title}» nochmals durch. Frag nach, wo du einen Fehler nicht verstehst.",
            title=paper.title,
        )
    elif cause:
        cost, step = _about_untouched(cause) if _is_untouched(cause[0][1]) else _about_a_fault(cause)
    elif is_open:
        return tr("Bisher keiner. Deine Bewertung ist aber noch nicht fertig."), tr("Warte auf die fertige Bewertung.")
    elif not marks:
        return tr("Keiner, denn diese Übungen sind freiwillig."), tr("Wenn du magst, probiere eine davon aus.")
    else:
        return tr("Bei den Übungen gibt es keinen."), tr(
            "Erkläre jemandem dein Programm, oder frag nach einer Zusatzaufgabe."
        )
    return tr("{cost} Deine Bewertung ist aber noch nicht fertig.", cost=cost) if is_open else cost, step


def _about_untouched(cause: Titled) -> tuple[str, str]:
    first, mark = cause[0]
    if mark.status == "missing":
        cost = tr_count("Für {count} Übung fehlt die Abgabe.", "Für {count} Übungen fehlt die Abgabe.", len(cause))
        cost = cost if cause[1:] else tr("Für «{first}» fehlt die Abgabe.", first=first)
        return cost, tr(
            "Hast du das schon gelöst? Dann sag es deiner Lehrperson. Sonst beginne mit «{first}».", first=first
        )
    cost = tr_count(
        "{count} Übung ist noch nicht bearbeitet.", "{count} Übungen sind noch nicht bearbeitet.", len(cause)
    )
    cost = cost if cause[1:] else tr("«{first}» ist noch nicht bearbeitet.", first=first)
    return cost, tr("Beginne mit «{first}». Frag deine Lehrperson, wenn du nicht weiterkommst.", first=first)


def _about_a_fault(cause: Titled) -> tuple[str, str]:
    title, mark = cause[0]
    points, most = sum(one.points for _, one in cause), sum(one.max_points for _, one in cause)
    cost = _points_for(_named(cause), points, most)
    ask = tr("Frag deine Lehrperson, was bei «{title}» noch fehlt.", title=title)
    if mark.overridden:  # the automatic finding need not be the teacher's reason
        step = tr("Lies unten den Kommentar deiner Lehrperson zu «{title}».", title=title) if mark.comment else ask
        return tr("{cost} Diese Punkte hat deine Lehrperson gesetzt.", cost=cost), step
    if _has_only_slips(mark):
        slips = " ".join(dict.fromkeys(f"{slip.title}." for slip in mark.slips))
        step = tr(
            "Unten bei «{title}» steht, was zu ändern ist. Verbessere es und führe deine Lösung nochmals aus.",
            title=title,
        )
        return tr("{cost} Das war nur Flüchtigkeit: {slips}", cost=cost, slips=slips), step
    return f"{cost} {mark.message}", mark.next_step or ask
