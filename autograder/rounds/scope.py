"""Which of the class's hand-ins a round may look at. Nothing that arrives later for another round is among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from mastermind_kurs.language import tr

from ..model.decision import Accept, Assignments, Close, Decline, FurtherGames, Left, SetAside, Together
from ..model.hand_in import HandedFile, HandIn
from ..model.standing import Arrived, Fate
from ..record.history import Arrival, History

OnLateWork = TypeVar("OnLateWork", Accept, Decline)


def worked_lessons(hand_ins: Iterable[HandIn]) -> set[str]:
    return {lesson for hand_in in hand_ins for lesson in hand_in.worked_lessons}


class Scope:
    def __init__(self, history: History, name: str, with_late: bool = False) -> None:
        """`with_late` shows the round as it would be if all that came after it was closed were accepted."""
        self.history, self.round = history, history.every_round[name]
        self.start, self.close = history.start_of(name), history.close_of(name)
        self.left = {history.person(e.fact.pupil) for e in history.of(Left) if not self._is_after_close(e.number)}
        self._teams, self._assignments = self._declared_teams(), dict[str, tuple[set[str], list[str]]]()
        self._set_aside = {(e.fact.path, e.fact.time) for e in history.of(SetAside) if e.fact.round == name}
        taken_back, ever_taken_back = history.taken_back(before=self.close), history.taken_back()
        self._arrivals = [
            self._with_decided_games(one)
            for one in history.all_arrivals
            if one.number not in (ever_taken_back if self._is_after_close(one.number) else taken_back)
        ]
        self.own: list[Arrival] = []
        self.earlier: list[Arrival] = []  # from before the round began
        self.late: list[Arrival] = []
        self.declined: list[Arrival] = []
        self.files: list[Arrived] = []  # all of the round's own downloads
        for arrival in self._arrivals:
            if arrival.download.round == name:
                self._take(arrival, with_late)
            elif arrival.number < self.start:
                self.earlier.append(_only(arrival, [f for f in arrival.hand_in.files if self._is_assigned(arrival, f)]))
        for download in {entry.fact.source: entry.fact for entry in history.downloads_for(name)}.values():
            for file in download.strays:
                fate: Fate | None = "set_aside" if (file.path, file.time) in self._set_aside else None
                self.files.append(Arrived("", download.name, file, fate))

    def _with_decided_games(self, arrival: Arrival) -> Arrival:
        if not any(file.unplayed for file in arrival.hand_in.files):
            return arrival
        team, rounds = self.team_of(arrival.pupil), (self.round.name, arrival.download.round)
        facts = [e.fact for e in self.history.of(FurtherGames) if self.history.person(e.fact.pupil) in team]
        counts = {content: fact.count for fact in facts if fact.round in rounds for content in fact.contents}
        notes, files = (tr("Dieses Spiel zählt, weil du es so entschieden hast."),), []
        for file in arrival.hand_in.files:
            games = tuple(replace(one, worked_on=True, notes=notes) for one in file.unplayed if counts.get(one.content))
            unplayed = tuple(one for one in file.unplayed if one.content not in counts)
            files.append(replace(file, versions=file.versions + games, unplayed=unplayed))
        return _only(arrival, files)

    def _take(self, arrival: Arrival, with_late: bool) -> None:
        is_declined, fates = self._is_declined(arrival), {f: self._fate(arrival, f) for f in arrival.hand_in.files}
        is_late = self._is_after_close(arrival.number) and not self._said(Accept, arrival) and not with_late
        whole: Fate | None = "declined" if is_declined else "late" if is_late else None
        whole = "left" if arrival.pupil in self.left else whole
        for pupil in sorted(self.team_of(arrival.pupil)):
            self.files += [Arrived(pupil, arrival.download.name, file, fate or whole) for file, fate in fates.items()]
        if is_declined or set(fates.values()) == {"declined"}:
            self.declined.append(arrival)
        else:
            (self.late if is_late else self.own).append(_only(arrival, [f for f in fates if not fates[f]]))

    def _fate(self, arrival: Arrival, file: HandedFile) -> Fate | None:
        if (file.path, file.time) in self._set_aside:
            return "set_aside"
        if not self._is_assigned(arrival, file):
            return "other_assignment"
        # A platform sends declined work again with every download.
        declined = [old for one in self.declined if one.pupil == arrival.pupil for old in one.hand_in.files]
        contents = [version.content for version in file.versions]
        is_again = any(contents == [version.content for version in old.versions] for old in declined)
        return "declined" if contents and is_again else None

    def _is_after_close(self, number: int) -> bool:
        return self.close is not None and number > self.close

    def _said(self, kind: type[OnLateWork], arrival: Arrival) -> list[int]:
        """The numbers of such decisions on the pupil or their team that came after the arrival."""
        team, name = self.team_of(arrival.pupil), self.round.name
        return [
            e.number
            for e in self.history.of(kind)
            if e.number > arrival.number and e.fact.round == name and self.history.person(e.fact.pupil) in team
        ]

    def _is_declined(self, arrival: Arrival) -> bool:
        """A decline belongs to what was late when it was made, so it holds when the round is opened again."""
        if not (declines := self._said(Decline, arrival)):
            return False
        closes = [e.number for e in self.history.entries if e.fact == Close(self.round.name) and e.number < declines[0]]
        team, ours = self.team_of(arrival.pupil), self.round.name
        since = [
            a.number for a in self._arrivals if a.download.round == ours and a.pupil in team and a.number > declines[0]
        ]
        # An accept is a change of mind only if nothing new has come in between.
        is_accepted = any(not since or number < since[0] for number in self._said(Accept, arrival))
        return arrival.number > max(closes, default=arrival.number) and not is_accepted

    def _is_assigned(self, arrival: Arrival, file: HandedFile) -> bool:
        if not file.assignment:
            return True
        counting, _ = self.assignments(arrival.download.round)
        return not counting or file.assignment in counting

    def assignments(self, round: str) -> tuple[set[str], list[str]]:
        """Of Teams: those that count, and those among which the teacher has yet to choose, the likeliest first."""
        if round not in self._assignments:
            wanted, close = set(self.history.every_round[round].lessons), self.history.close_of(round)
            arrivals = [a for a in self._arrivals if a.download.round == round and a.number < (close or a.number + 1)]
            notebooks: Counter[str] = Counter()
            for file in (file for arrival in arrivals for file in arrival.hand_in.files if file.assignment):
                if file.worked_lessons & wanted if wanted else file.worked_lessons:
                    notebooks[file.assignment] += not file.versions[0].is_program
            likely = [name for name, _ in notebooks.most_common()]
            chosen = [entry.fact.names for entry in self.history.of(Assignments) if entry.fact.round == round]
            self._assignments[round] = (
                (set(chosen[-1]), []) if chosen else (set(likely[:1]), likely if likely[1:] else [])
            )
        return self._assignments[round]

    def _declared_teams(self) -> dict[tuple[str, str], set[str]]:
        """By round and pupil. Once this round is closed, only its own can change."""
        teams: dict[tuple[str, str], set[str]] = {}
        for entry in self.history.of(Together):
            if (round := entry.fact.round) == self.round.name or not self._is_after_close(entry.number):
                ids = [self.history.person(id) for id in entry.fact.pupils]
                team = {member for id in ids for member in teams.get((round, id), {id})}
                teams |= {(round, member): team for member in team}
        return teams

    def team_of(self, pupil: str, round: str = "") -> set[str]:
        """Those whom the teacher has declared to work with the pupil, and the pupil."""
        return self._teams.get((round or self.round.name, pupil), {pupil})

    def _by_pupil(self, arrivals: list[Arrival]) -> dict[str, list[Arrival]]:
        """What a pair handed in stays the work of both in later rounds."""
        found = defaultdict(list)
        for arrival in arrivals:
            for pupil in self.team_of(arrival.pupil) | self.team_of(arrival.pupil, arrival.download.round):
                found[pupil].append(arrival)
        return dict(found)

    @cached_property
    def own_by_pupil(self) -> dict[str, list[Arrival]]:
        return self._by_pupil(self.own)

    @cached_property
    def earlier_by_pupil(self) -> dict[str, list[Arrival]]:
        return self._by_pupil([] if self.round.starts_empty else self.earlier)

    @cached_property
    def lessons(self) -> set[str]:
        """The chosen ones, else those that somebody worked on, else those that were handed in."""
        hand_ins = [a.hand_in for a in self.own if a.pupil not in self.left and not self._is_after_close(a.number)]
        handed_in = {version.lesson for hand_in in hand_ins for file in hand_in.files for version in file.versions}
        games = {game.lesson for one in hand_ins for file in one.files for game in file.unplayed if game.worked_on}
        return set(self.round.lessons) or worked_lessons(hand_ins) | games or handed_in


def _only(arrival: Arrival, files: list[HandedFile]) -> Arrival:
    return replace(arrival, hand_in=replace(arrival.hand_in, files=tuple(files)))
