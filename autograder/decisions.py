"""The teacher's decisions, by the names that a teacher knows. Each is checked, recorded, and shows in every report."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mastermind_kurs.language import Phrase, quoted, tr, tr_as, tr_count

from . import class_folder, pipeline, reports
from .class_folder.erase import erase
from .files import Refusal
from .formgrader.harvest import harvest
from .model import decision
from .model.class_results import Results
from .model.course import Task
from .model.hand_in import Download
from .model.names import new_id, words
from .model.paper import PAPERS
from .model.standing import Key
from .people.placing import sightings
from .people.solver import are_two_accounts
from .record import runs
from .record.history import History
from .record.store import Store
from .rounds.choice import find_round
from .rounds.derive import RoundView
from .rounds.entering import LONGEST_NAME, folder_for, unused_name
from .rounds.scope import Scope

WAIVED = Phrase("gefehlt")  # in place of the points on paper
_PAPER_NAMES = {"fragen": Phrase("fragen")}  # what a teacher types for a paper, if not its id
_SEE_HISTORY = Phrase("`mastermind history ORDNER` zeigt die Nummern.")


class NeedsConfirmation(Refusal):
    """The decision is possible, but more likely a mistake."""


@contextmanager
def deciding(folder: Path, round: str | None = None, preview: pipeline.Preview | None = None) -> Iterator["Decider"]:
    """For the round that was graded last, unless another is named. Afterwards, `results` holds the new grades."""
    class_folder.must_exist(folder)
    with class_folder.opened(folder) as store:
        harvest(folder, store)
        yield (decider := Decider(folder, store, round))
        decider.results = pipeline.refresh(folder, store, regrade=False, preview=preview)


def _amount(text: str) -> float:
    if not re.fullmatch(r"\d{1,4}([.,]\d+)?", text.strip()):
        raise Refusal(tr("«{text}» ist keine Zahl ab 0. Schreibe zum Beispiel 3 oder 3,5.", text=text))
    return float(text.replace(",", "."))


class Decider:
    results: Results
    is_confirmed = False  # the teacher has read the warning, and insists

    def __init__(self, folder: Path, store: Store, round: str | None) -> None:
        if not store.history.every_round:
            raise Refusal(tr("In diesem Ordner wurde noch nichts bewertet."))
        # With every round removed, the teacher can still undo that, or erase a pupil.
        last = [*store.history.recent_rounds, *store.history.every_round.values()][0]
        found = find_round(store.history, round) if round else last
        if not found:
            raise Refusal(
                tr(
                    "Die Runde «{round}» gibt es nicht. Zur Wahl stehen: {rounds}.",
                    round=round,
                    rounds=", ".join(store.history.rounds),
                )
            )
        self.folder, self.store, self.round = folder, store, found.name

    def _pupil(self, text: str) -> str:
        """By id, or by a name that only one pupil has."""
        history = self.store.history
        if text in history.names:
            return history.person(text)
        fits = sorted({history.person(id) for id, name in history.names.items() if words(name) == words(text)})
        if not fits:
            raise Refusal(tr("«{text}» gibt es in dieser Klasse nicht. Nimm die ID aus noten.xlsx.", text=text))
        if len(fits) > 1:
            raise Refusal(
                tr(
                    "«{text}» passt zu mehreren Personen: {ids}. Nimm die ID aus noten.xlsx.",
                    text=text,
                    ids=", ".join(fits),
                )
            )
        return fits[0]

    def _several(self, texts: Sequence[str]) -> list[str]:
        ids = list(dict.fromkeys(map(self._pupil, texts)))
        if len(ids) < 2:
            raise Refusal(
                tr(
                    "{names} ist nur eine Zeile. Dafür braucht es mindestens zwei.",
                    names=tr(" und ").join(map(quoted, texts)),
                )
            )
        return ids

    def _exercise(self, pupil: str, exercise: str) -> tuple[Task, str]:
        """With the answer that the teacher has seen in the reports."""
        view, shown = RoundView(self.store, self.round), runs.last_results(self.store, self.round)
        tasks = {task.id: task for lesson in view.course for task in lesson.tasks}
        if exercise not in tasks:
            raise Refusal(
                tr(
                    "Die Übung «{exercise}» gibt es nicht. Zur Wahl stehen: {tasks}.",
                    exercise=exercise,
                    tasks=", ".join(tasks),
                )
            )
        marks = next((student.exercises for student in (shown.students if shown else []) if student.id == pupil), {})
        return tasks[exercise], marks[exercise].answer if exercise in marks else view.answers(Key(pupil, exercise))[0]

    def points(self, pupil: str, exercise: str, points: str) -> None:
        """`points` may be "auto", to take the teacher's own away."""
        self.all_points(pupil, {exercise: points})

    def all_points(self, pupil: str, by_exercise: dict[str, str]) -> None:
        """All of them, or none."""
        id, given = self._pupil(pupil), []
        for exercise, points in by_exercise.items():
            task, answer = self._exercise(id, exercise)
            amount = None if points == "auto" else _amount(points)
            if amount and amount > task.points:
                raise Refusal(
                    tr_count(
                        "Für «{title}» gibt es höchstens {count:g} Punkte.",
                        "Für «{title}» gibt es höchstens {count:g} Punkte.",
                        task.points,
                        title=task.title,
                    )
                )
            given.append(decision.Points(self.round, id, exercise, amount, 0, answer, task.points))
        self.store.add(*given)

    def comment(self, pupil: str, exercise: str, text: str) -> None:
        _, answer = self._exercise(id := self._pupil(pupil), exercise)
        self.store.add(decision.Comment(self.round, id, exercise, text.strip(), answer))

    def remark(self, pupil: str, text: str) -> None:
        self.store.add(decision.Comment(self.round, self._pupil(pupil), decision.CLOSING, text.strip()))

    def credit(self, pupil: str, points: str) -> None:
        """0 takes it away."""
        self.store.add(decision.Credit(self.round, self._pupil(pupil), self._within_the_round(points)))

    def paper(self, pupil: str, paper: str, points: str) -> None:
        self.papers({}, {(pupil, paper): points})

    def paper_weight(self, paper: str, percent: str) -> None:
        self.papers({paper: percent}, {})

    def papers(self, percents: dict[str, str], points: dict[tuple[str, str], str]) -> None:
        """By paper, and by pupil and paper. All of them, or none."""
        percents = {_paper_id(paper): text for paper, text in percents.items()}
        points = {(pupil, _paper_id(paper)): text for (pupil, paper), text in points.items()}
        weights = {paper: _amount(text.replace("%", "").strip() or "0") for paper, text in percents.items()}
        if weights:
            self._must_be_open()
            _must_not_exceed_the_whole(_paper_percents(self.store.history, self.round) | weights)
        given = [self._paper_points(pupil, paper, text.strip()) for (pupil, paper), text in points.items()]
        self.store.add(*(decision.PaperWeight(self.round, *weight) for weight in weights.items()), *given)

    def _paper_points(self, pupil: str, paper: str, text: str) -> decision.PaperPoints:
        id, is_waived = self._pupil(pupil), text.lower() in WAIVED.in_every_language()
        who = self.store.history.label(id)
        try:
            amount = _amount(text) if text and not is_waived else None
        except Refusal as refusal:
            raise Refusal(f"{who}, {quoted(PAPERS[paper].title)}: {refusal}") from None
        if amount and amount > (most := PAPERS[paper].max_points):
            raise Refusal(
                tr_count(
                    "{pupil}: «{paper}» gibt höchstens {count:g} Punkte.",
                    "{pupil}: «{paper}» gibt höchstens {count:g} Punkte.",
                    most,
                    pupil=who,
                    paper=PAPERS[paper].title,
                )
            )
        return decision.PaperPoints(self.round, id, paper, amount, is_waived)

    def _within_the_round(self, points: str) -> float:
        """An empty text is 0. Refuses more than the round's maximum."""
        amount, shown = _amount(points) if points.strip() else 0, runs.last_results(self.store, self.round)
        most = sum(column.max_points for column in (shown.exercises if shown else []) if not column.bonus)
        if amount > most:
            raise Refusal(
                tr_count(
                    "In dieser Runde gibt es nur {count:g} Punkte.",
                    "In dieser Runde gibt es nur {count:g} Punkte.",
                    most,
                )
            )
        return amount

    def same(self, pupil: str, other: str) -> None:
        history, ids = self.store.history, self._several([pupil, other])
        seen = sightings(history, history.arrivals, history.rounds.values())
        if not self.is_confirmed and are_two_accounts(seen[ids[0]], seen[ids[1]]):
            raise NeedsConfirmation(
                tr(
                    "«{pupil}» und «{other}» stehen beide auf einer Liste oder "
                    "haben je ein eigenes Konto. Legst du sie zusammen, verschwindet eine Zeile mit ihrer Note.",
                    pupil=history.label(ids[0]),
                    other=history.label(ids[1]),
                )
            )
        self.store.add(decision.SamePerson(*ids))

    def own_row(self, pupil: str) -> None:
        self.store.add(decision.OwnRow(self._pupil(pupil)))

    def set_aside(self, file: str) -> None:
        """By its path in the download, or by a name that only one file has."""
        files = [one for one in Scope(self.store.history, self.round).files if not one.fate]
        fits = [one for one in files if one.file.path == file] or [one for one in files if one.file.name == file]
        if len(paths := {one.file.path for one in fits}) != 1:
            cause = tr("«{file}» zählt in dieser Runde nicht.", file=file)
            if fits:
                cause = tr("«{file}» passt zu mehreren Dateien: {paths}.", file=file, paths=", ".join(sorted(paths)))
            raise Refusal(" ".join([cause, tr("Die Pfade stehen auf der Übersicht der Klasse, unter «Dateien».")]))
        self.store.add(decision.SetAside(self.round, fits[-1].pupil, fits[-1].file.path, fits[-1].file.time))

    def grade_game(self, pupil: str) -> None:
        self._further_games(pupil, count=True)

    def skip_game(self, pupil: str) -> None:
        self._further_games(pupil, count=False)

    def _further_games(self, pupil: str, count: bool) -> None:
        id = self._pupil(pupil)
        arrivals = Scope(self.store.history, self.round).own_by_pupil.get(id, [])
        contents = {game.content for one in arrivals for file in one.hand_in.files for game in file.unplayed}
        if not contents:
            raise Refusal(
                tr("In der Runde «{round}» wartet kein weiteres Spiel von «{pupil}».", round=self.round, pupil=pupil)
            )
        self.store.add(decision.FurtherGames(self.round, id, tuple(sorted(contents)), count))

    def assignment(self, names: Sequence[str]) -> None:
        self._must_be_open()
        known = {one.file.assignment for one in Scope(self.store.history, self.round).files} - {""}
        if not names or not known.issuperset(names):
            choice = ", ".join(sorted(known)) or tr_as("assignments", "keine")
            raise Refusal(tr("Nenne eine Aufgabe aus Teams. Zur Wahl stehen: {assignments}.", assignments=choice))
        self.store.add(decision.Assignments(self.round, tuple(names)))

    def rename_round(self, name: str) -> None:
        self._rename(name.strip())

    def remove_round(self) -> None:
        """It gives its name back, so that the teacher can start it again."""
        self._must_be_open()
        name = unused_name(tr("{round} (entfernt)", round=self.round[: LONGEST_NAME - 16]), self.store.history)
        self._rename(name, decision.RemoveRound(name))

    def _rename(self, name: str, *further: decision.Decision) -> None:
        history, old = self.store.history, self.store.history.every_round[self.round]
        if name.casefold() in (other.casefold() for other in history.every_round if other != old.name):
            raise Refusal(tr("Die Runde «{name}» gibt es schon. Wähle einen anderen Namen.", name=name))
        folder = old.folder if name.casefold() == old.name.casefold() else folder_for(name, history)
        new = replace(old, name=name, folder=folder, formerly=old.name)
        reports.move(self.folder, old.folder, new.folder)
        self.store.add(new, *further)
        self.round = name

    def different(self, pupil: str, other: str) -> None:
        self.store.add(decision.TwoPeople(*self._several([pupil, other])))

    def split(self, pupil: str, download: int) -> None:
        history, id = self.store.history, self._pupil(pupil)
        if not any((arrival.number, arrival.pupil) == (download, id) for arrival in history.arrivals):
            raise Refusal(
                tr(
                    "Im Download {download} ist nichts von «{pupil}». {see_history}",
                    download=download,
                    pupil=pupil,
                    see_history=_SEE_HISTORY,
                )
            )
        other = new_id(history.names[id], history.names)
        self.store.add(decision.SomeoneElse(id, download, other))

    def together(self, pupils: Sequence[str]) -> None:
        self.store.add(decision.Together(self.round, tuple(self._several(pupils))))

    def excused(self, pupil: str) -> None:
        self.store.add(decision.Excused(self.round, self._pupil(pupil)))

    def left(self, pupil: str) -> None:
        self.store.add(decision.Left(self._pupil(pupil)))

    def erase(self, pupil: str) -> None:
        id = self._pupil(pupil)
        if not self.is_confirmed:
            raise NeedsConfirmation(
                tr(
                    "«{pupil}» zu löschen, lässt sich nicht rückgängig machen. Es entfernt Abgaben, Punkte und Noten "
                    "aus allen Runden, auch aus den Downloads und Listen in «eingang», und die Fragen zum eigenen "
                    "Code samt Lösungen und den Stand für die ganze Klasse. Was ausserhalb des Ordners liegt, musst "
                    "du selbst löschen. Wer nur die Klasse verlässt, bleibt als ausgetreten in den abgeschlossenen "
                    "Runden.",
                    pupil=self.store.history.label(id),
                )
            )
        erase(self.folder, self.store, id)

    def take_back(self, download: int) -> None:
        history = self.store.history
        found = next((entry.fact for entry in history.of(Download) if entry.number == download), None)
        if not found or download in history.taken_back():
            raise Refusal(
                tr(
                    "Einen Download {download} gibt es nicht, oder er ist schon zurückgenommen. {see_history}",
                    download=download,
                    see_history=_SEE_HISTORY,
                )
            )
        if (close := history.close_of(found.round)) and download < close:
            raise Refusal(
                tr(
                    "Die Runde «{round}» ist abgeschlossen. Öffne sie zuerst wieder (im Terminal: mastermind decide "
                    "ORDNER undo {close}).",
                    round=found.round,
                    close=close,
                )
            )
        self.store.add(decision.TakeBack(download))

    def close(self) -> None:
        self._must_be_open()
        for question in RoundView(self.store, self.round).standing().questions:
            if question.kind in ("lessons", "assignment"):  # closing would make our guess final
                raise Refusal(tr("Beantworte vor dem Abschluss diese Frage: {text}", text=question.text))
        self.store.add(decision.Close(self.round))

    def _with_late_work(self, pupil: str) -> str:
        scope, id = Scope(self.store.history, self.round), self._pupil(pupil)
        if not any(arrival.pupil in scope.team_of(id) for arrival in scope.late + scope.declined):
            raise Refusal(
                tr("Für die Runde «{round}» wartet keine späte Abgabe von «{pupil}».", round=self.round, pupil=pupil)
            )
        return id

    def accept(self, pupil: str) -> None:
        self.store.add(decision.Accept(self.round, self._with_late_work(pupil)))

    def decline(self, pupil: str) -> None:
        self.store.add(decision.Decline(self.round, self._with_late_work(pupil)))

    def weight(self, weight: str) -> None:
        self.store.add(decision.Weight(self.round, _amount(weight)))

    def _must_be_open(self) -> None:
        if self.store.history.close_of(self.round):
            raise Refusal(tr("Die Runde «{round}» ist abgeschlossen. Öffne sie zuerst wieder.", round=self.round))

    def top_grade_at(self, points: str) -> None:
        """An empty text, or 0, means the maximum."""
        self._must_be_open()
        self.store.add(decision.TopGradeAt(self.round, self._within_the_round(points) or None))

    def without_grade(self) -> None:
        self._must_be_open()
        self.store.add(decision.WithoutGrade(self.round))

    def _grade_in_moodle(self, pupil: str) -> tuple[str, float]:
        id, shown = self._pupil(pupil), runs.last_results(self.store, self.round)
        for question in shown.questions if shown else ():
            if (question.kind, question.student) == ("moodle", id) and question.value is not None:
                return id, question.value
        raise Refusal(
            tr("In der Bewertungstabelle steht für «{pupil}» keine andere Bewertung, die noch offen wäre.", pupil=pupil)
        )

    def replace_in_moodle(self, pupil: str) -> None:
        self.store.add(decision.ReplaceInMoodle(self.round, *self._grade_in_moodle(pupil)))

    def keep_in_moodle(self, pupil: str) -> None:
        self.store.add(decision.KeepInMoodle(self.round, *self._grade_in_moodle(pupil)))

    def undo(self, number: int, *more: int) -> None:
        """All of them, or none."""
        history, numbers = self.store.history, (number, *more)
        for one in numbers:
            if not can_be_undone(history, one):
                raise Refusal(
                    tr(
                        "Nummer {number} ist keine Entscheidung, die sich rückgängig machen lässt. {see_history}",
                        number=one,
                        see_history=_SEE_HISTORY,
                    )
                )
        weights = history.of(decision.PaperWeight)
        for entry in [entry for entry in weights if entry.number in numbers]:
            # Weights that were saved in one go are one decision. Afterwards, those before them hold again.
            numbers += tuple(e.number for e in weights if e.time == entry.time and abs(e.number - entry.number) == 1)
            _must_not_exceed_the_whole(_paper_percents(history, entry.fact.round, without=numbers))
        self.store.add(*map(decision.Undo, dict.fromkeys(numbers)))


def _paper_id(text: str) -> str:
    id = next((id for id, name in _PAPER_NAMES.items() if text in name.in_every_language()), text)
    if id not in PAPERS:
        names = ", ".join(str(_PAPER_NAMES.get(one, one)) for one in PAPERS)
        raise Refusal(tr("«{text}» gibt es nicht. Zur Wahl stehen: {papers}.", text=text, papers=names))
    return id


def _paper_percents(history: History, round: str, without: Sequence[int] = ()) -> dict[str, float]:
    facts = [entry.fact for entry in history.of(decision.PaperWeight) if entry.number not in without]
    return {fact.paper: fact.percent for fact in facts if fact.round == round}


def _must_not_exceed_the_whole(percents: dict[str, float]) -> None:
    if sum(percents.values()) > 100:
        raise Refusal(tr("Die Anteile auf Papier ergäben zusammen mehr als 100 %. Senke zuerst einen davon."))


def can_be_undone(history: History, number: int) -> bool:
    fact = next((entry.fact for entry in history.entries if entry.number == number), None)
    is_final = isinstance(fact, decision.Undo | decision.Erased)
    return isinstance(fact, decision.Decision) and not is_final and number not in history.undone
