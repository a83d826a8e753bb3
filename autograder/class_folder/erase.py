"""Erases a pupil: the one real deletion."""

import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from mastermind_kurs.language import tr

from ..files import Refusal, write
from ..formgrader import fields
from ..formgrader.folders import AUTOGRADED, REPLACED, SUBMITTED
from ..formgrader.gradebook import GRADEBOOK
from ..model import decision
from ..model.class_results import Automatic, Results, Run
from ..model.hand_in import Download, HandIn, Sender
from ..model.names import share_a_word, words
from ..model.paper import QUIZ_FILES
from ..model.round import Round
from ..model.teaching import STATUS_FILES
from ..record.history import Entry, Fact
from ..record.store import CACHE, SPARE, STATE, Store, rows_at
from ..rounds.scope import Scope
from .migration import BACKUP
from .newest import copies_of_the_record
from .traces import NAMELESS, Traces


def erase(folder: Path, store: Store, pupil: str) -> None:
    """The record comes last: if this is interrupted, the pupil is still there to be erased again."""
    eraser = _Eraser(store, pupil)
    Traces(folder, store.history, pupil).remove()
    fields.remove(folder, eraser.ids)
    for path in set(folder.glob("*gradebook*.db*")) - {folder / GRADEBOOK}:
        _erase_from_copy(path, eraser.ids)
    theirs = [folder / kind / id for kind in (SUBMITTED, AUTOGRADED, "feedback", REPLACED) for id in eraser.ids]
    for path in filter(Path.exists, [*theirs, *folder.glob(f"{STATE}*/{CACHE}*/")]):
        shutil.rmtree(path)
    for path in (place / name for place in [folder, *folder.glob("runden/*")] for name in (*QUIZ_FILES, *STATUS_FILES)):
        path.unlink(missing_ok=True)  # they hold names and code, and are made again on request
    for path in copies_of_the_record(folder):  # the record has all their entries, or it would not have opened
        is_old = path.name != "register.json" and re.search(f"record|register|{Path(BACKUP).stem}", path.name)
        if (
            path != folder / STATE / SPARE
            and path.resolve().is_relative_to(folder.resolve())
            and (is_old or rows_at(path))
        ):
            path.unlink()
    store.add(decision.Erased())
    facts = {entry.number: eraser.without_pupil(entry) for entry in store.history.entries}
    store.rewrite(facts, {hash for fact in facts.values() for hash in _content_of(fact)})


def _erase_from_copy(gradebook: Path, ids: set[str]) -> None:
    """A conflict copy may hold what was typed in Formgrader for the others, so it stays unless it is damaged."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(gradebook, Path(scratch, GRADEBOOK)))
        try:
            fields.remove(copy.parent, ids)
            write(gradebook, copy.read_bytes())
        except Refusal:
            gradebook.unlink()


def _content_of(fact: Fact | None) -> list[str]:
    if isinstance(fact, Download):
        files = [file for hand_in in fact.hand_ins for file in hand_in.files]
        return [version.content for file in files for version in file.versions + file.unplayed]
    if isinstance(fact, Run):
        return [fact.results, fact.automatic]
    return [fact.course] if isinstance(fact, Round) else []


class _Eraser:
    def __init__(self, store: Store, pupil: str) -> None:
        self.store, self.pupil, history = store, pupil, store.history
        self.all_arrivals = history.all_arrivals
        self.ids = {id for id in history.names if history.person(id) == pupil}
        self.arrivals = [arrival for arrival in history.all_arrivals if arrival.pupil == pupil]
        self.names = {history.names[id] for id in self.ids} | {one.hand_in.sender.name for one in self.arrivals}
        others = [arrival.hand_in for arrival in history.all_arrivals if arrival.pupil != pupil]
        self.numbers_of_others = {(hand_in.sender.number, words(hand_in.sender.name)) for hand_in in others}

    def without_pupil(self, entry: Entry[Fact]) -> Fact | None:
        match fact := entry.fact:
            case Download():
                return self._download(entry.number, fact)
            case Round():
                return self._round(fact)
            case Run():
                return self._run(fact)
            case decision.SetAside() if not fact.pupil and self._names_pupil(fact.path):
                return None
            case decision.Together():
                return replace(fact, pupils=tuple(id for id in fact.pupils if id not in self.ids))
        named = {getattr(fact, name, "") for name in ("pupil", "other", "new_id")}
        return None if named & self.ids else fact

    def _download(self, number: int, download: Download) -> Download:
        theirs = [arrival.hand_in for arrival in self.arrivals if arrival.number == number]
        download = replace(download, strays=tuple(file for file in download.strays if not self._names_pupil(file.path)))
        if not theirs and not any(hand_in.pupil in self.ids for hand_in in download.hand_ins):
            return download
        paths = {file.path for hand_in in theirs for file in hand_in.files}
        # Someone who was split off from the pupil's row keeps the files, under their own id.
        rest = [a for a in self.all_arrivals if a.number == number and a not in self.arrivals]
        hand_ins = [replace(a.hand_in, pupil=a.pupil) if a.hand_in.pupil in self.ids else a.hand_in for a in rest]
        # Those whom the teacher has declared partners owe their points to these files.
        for partner in sorted(Scope(self.store.history, download.round).team_of(self.pupil) - {self.pupil}):
            sender = Sender(self.store.history.names[partner])
            hand_ins += [replace(hand_in, sender=sender, pupil=partner, is_shared=True) for hand_in in theirs]
        download = replace(download, hand_ins=tuple(self._nameless(hand_in, paths) for hand_in in hand_ins))
        is_named = theirs and (not rest or self._names_pupil(download.source))
        name = tr("Download {number}", number=number)
        return replace(download, name=name, source=name) if is_named else download

    def _names_pupil(self, text: str) -> bool:
        return any(share_a_word(name, text) for name in self.names)

    def _nameless(self, hand_in: HandIn, paths: set[str]) -> HandIn:
        """A partner keeps the shared files, without the names on them."""
        if not any(file.path in paths for file in hand_in.files):
            return hand_in
        files = [
            replace(file, path=f"{NAMELESS}/{number}", label="") if file.path in paths else file
            for number, file in enumerate(hand_in.files, 1)
        ]
        sender = hand_in.sender if hand_in.sender.number else replace(hand_in.sender, folder="")
        return replace(hand_in, sender=sender, files=tuple(files))

    def _round(self, round: Round) -> Round:
        round = replace(round, class_list=tuple(row for row in round.class_list if row.pupil not in self.ids))
        numbers = {row.number for row in round.participants if row.pupil in self.ids}
        round = replace(round, participants=tuple(row for row in round.participants if row.pupil not in self.ids))
        if not (sheet := round.worksheet):
            return round
        if numbers:
            rows = [row for row in sheet.rows if sheet.participant(row) not in numbers]
            return replace(round, worksheet=replace(sheet, rows=rows))
        names = set(map(words, self.names))
        rows = [
            row
            for row in sheet.rows
            if words(sheet.name(row)) not in names
            or (sheet.participant(row), words(sheet.name(row))) in self.numbers_of_others
        ]
        return replace(round, worksheet=replace(sheet, rows=rows))

    def _run(self, run: Run) -> Run:
        """Past grades stay for everybody else. Free text could name the pupil, so it goes."""
        results, automatic = self.store.load(run.results, Results), self.store.load(run.automatic, Automatic)
        students = [
            replace(s, exercises={id: replace(mark, file=None, notes=[]) for id, mark in s.exercises.items()})
            for s in results.students
            if s.id not in self.ids
        ]
        results = replace(
            results,
            students=students,
            problems=[],
            notices=[],
            changes=[],
            late=[],
            worksheet=None,
            questions=[],
            similar=[],
            files=[],
            untaught=[],
            offered={id: values for id, values in results.offered.items() if id not in self.ids},
        )
        automatic = {id: by_basis for id, by_basis in automatic.items() if id not in self.ids}
        changes = [change for change in run.changes if change.student not in self.ids]
        return Run(run.round, self.store.keep(results), self.store.keep(automatic), changes)
