"""Tries edits until they make the answer right. Where no single one does, it goes on from those that help most."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..checks.findings import Finding, crashed
from ..checks.playing.search import INPUT_ERRORS
from ..checks.playing.understanding import Understanding
from ..course.exercise import Exercise, Role
from ..language import tr
from ..running.records import FATAL, Play
from ..source.statements import syntax_error
from . import catalogue, closeness, names, syntax
from .edits import TITLES, ChangedLine, Edit, Source, changes, renumbered
from .trials import MOST_CHECKS, NO_FUNCTION, Behaviour, Glance, Loader, Trials

MOST_SLIPS = 3
MOST_DETOURS = 4  # versions that are searched on from, of those that the catalogue made
LEAST_GAIN = 0.15  # of the way that is left. Some edit or other gets a wrong idea a little further by chance
LONGEST_SOURCE = 400  # lines
_NOT_THE_CODES_FAULT = (
    "symbols_instead_of_digits", "blocked", "lost", "uses_other_lesson", "uses_course_code", "value_cannot_cross",
)  # fmt: skip


class Slip(NamedTuple):
    kind: str
    changes: list[ChangedLine]
    about: str = ""
    remark: str = ""
    source: str = ""  # with this slip and those before it mended

    @property
    def title(self) -> str:
        return str(TITLES[self.kind])


class Repair(NamedTuple):
    finding: Finding  # what the slips cause; never unclear
    slips: list[Slip]
    source: str  # with all of them mended
    is_sure: bool  # then it counts even if a real fault is left
    is_right: bool  # by the self-check

    @property
    def explained(self) -> Finding:
        """The finding, with what the slips have to add."""
        remarks = [slip.remark for slip in self.slips if slip.remark]
        return replace(self.finding, message=" ".join([self.finding.message, *remarks]))


class _Version(NamedTuple):
    """The answer with some of its slips mended."""

    text: str
    slips: list[Slip]
    finding: Finding  # what they cause
    seen: Glance
    is_sure: bool = True  # each edit is what was meant, whatever is left


def repairs(
    exercise: Exercise,
    load: Loader,
    source: str,
    finding: Finding,
    most_checks: int = MOST_CHECKS,
    learnt: Understanding | None = None,
) -> Iterator[Repair]:
    """Those that pass the self-check; last, if there is one, a repair that mends sure slips and leaves a fault."""
    if source.count("\n") > LONGEST_SOURCE or finding.diagnosis in _NOT_THE_CODES_FAULT:
        return
    if finding.for_the_teacher and not exercise.is_own and not finding.crash:  # the course's check would not see it
        return
    trials, detours = Trials(exercise, load, most_checks), 0
    trials.learnt[source] = learnt
    waiting = [surest := _Version(source, [], finding, Glance(finding))]
    for _ in range(2 * MOST_SLIPS + MOST_DETOURS):  # one slip may take several steps, as a second missing import does
        if not waiting or trials.are_spent:
            break
        version = waiting.pop(0)
        text, fault = version.text, version.seen.fault
        assert fault
        if version.slips and not fault.crash:
            fault = trials.fault(text) or fault
        # A small edit could switch off the rule of Aufgabe I, but leaving it in is no slip. No edit teaches a scorer
        # to cross out, so there a slip that happens to give the same numbers is still found.
        if fault.carried_over and exercise.role is not Role.SCORER:
            continue
        running, helped = list[_Version](), list[_Version]()
        for edit in _untried(trials, text, _mends(exercise, text, fault)):
            mended = _after(version, edit, fault, trials.glance(edit.source, trials.learnt.get(text)), source)
            if not mended.seen.fault:
                yield from _repair(trials, mended)
            elif _is_rid_of(fault, mended.seen.fault) and len(mended.slips) <= MOST_SLIPS:
                running.append(mended)
        for edit, witness, seen in _promising(trials, version, fault):
            # An edit that lets us play a program, and find its pins right, was no accident.
            is_sure = edit.is_sure or fault.unclear and seen.has_right_pins
            mended = _after(version, edit, witness, seen, source, is_sure)
            if not seen.fault:
                yield from _repair(trials, mended)
            elif len(mended.slips) <= MOST_SLIPS:
                helped.append(mended)
        if running:
            waiting.insert(0, onward := min(running, key=_trouble))
            surest = onward if onward.is_sure else surest
        elif helped:
            before = trials.look(text, trials.learnt.get(text)).closeness
            helped.sort(key=lambda one: (-one.seen.closeness, not one.is_sure))
            surest = next((one for one in helped if _stands(one, max(before, surest.seen.closeness))), surest)
            helped = [one for one in helped if len(one.slips) < MOST_SLIPS and _leads_on(one, fault, before)]
            if exercise.role is Role.GAME and not fault.crash and not fault.unclear:
                helped = [one for one in helped if one.is_sure]  # no line of its rubric costs more than a slip
            waiting = [*helped[: 1 if version.slips else 2], *waiting][: MOST_DETOURS - detours]
            detours += bool(waiting)
    if surest.slips and not syntax_error(surest.text):
        yield Repair(_settled(surest.finding), surest.slips, surest.text, True, False)


def _after(
    version: _Version, edit: Edit, witness: Finding, seen: Glance, source: str, is_sure: bool = True
) -> _Version:
    finding = version.finding if version.slips else witness
    lines = renumbered(changes(version.text, edit.source), version.text, source)
    slip = Slip(edit.kind, lines, edit.about, edit.remark, edit.source)
    return _Version(edit.source, joined(version.slips, slip), finding, seen, version.is_sure and is_sure)


def _stands(version: _Version, before: float) -> bool:
    """Whether its slips count even if no more are found. It has to give results of the right kind for that."""
    fault, near = version.seen.fault, version.seen.closeness
    is_judged = fault is not None and not fault.unclear and not fault.crash
    return version.is_sure and is_judged and near > before and near >= closeness.RIGHT_TYPE


def _leads_on(version: _Version, old: Finding, before: float) -> bool:
    new, near = version.seen.fault, version.seen.closeness
    if not new or new.unclear and not new.crash or new.crash and new.crash.kind in FATAL:
        return False
    if new.crash and not old.crash:
        return False
    if old.crash and new.crash and near >= before:  # it may have got as far as the next slip
        return version.is_sure or new.crash.number > old.crash.number
    # Where two slips spoil every result, mending one shows no gain. So a sure edit needs none.
    return near >= before if version.is_sure else near - before >= LEAST_GAIN * (1 - before) and near > before


def _repair(trials: Trials, version: _Version) -> Iterator[Repair]:
    """Nothing if there are too many slips, or if one of them need not have been mended."""
    if len(version.slips) > MOST_SLIPS:
        return
    lines = version.text.split("\n")
    for slip in version.slips[:-1]:
        undone = {change.after: change.before for change in slip.changes}
        text = "\n".join(undone.get(line, line) for line in lines)
        is_undone = all(after and lines.count(after) == 1 for after in undone)
        if is_undone and not trials.look(text, trials.learnt.get(version.text)).fault and not trials.fault(text):
            return
    yield Repair(_settled(version.finding), version.slips, version.text, version.is_sure, True)


def _untried(trials: Trials, text: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    seen = {text}
    for edit in edits:
        if trials.are_spent:
            return
        if edit.source not in seen:
            seen.add(edit.source)
            yield edit


def _mends(exercise: Exercise, text: str, fault: Finding) -> Iterator[Edit]:
    """Edits for what keeps the code from running."""
    if error := syntax_error(text):
        yield from syntax.mends(text, error)
    elif fault.diagnosis == NO_FUNCTION.diagnosis:
        yield from names.misnamed_function(text, exercise.function)
    elif fault.crash and fault.crash.kind == "NotImplementedError":
        yield from catalogue.stub_left(Source(text))
    elif fault.crash and names.unknown_in(fault.crash):
        yield from names.mends(text, fault.crash, exercise.given)


def _promising(trials: Trials, version: _Version, fault: Finding) -> Iterator[tuple[Edit, Finding, Glance]]:
    """The catalogue's edits that change what went wrong, each with the witness of what it would mend."""
    if syntax_error(text := version.text) or trials.are_spent:
        return
    guesses = names.guesses(text, fault.crash) if fault.crash and names.unknown_in(fault.crash) else ()
    before = trials.behaviour(text, fault)
    for edit in _untried(trials, text, (*guesses, *catalogue.edits(text))):
        if syntax_error(edit.source) or not _is_independent(edit, version):
            continue
        if "return" in edit.kind and trials.exercise.role is Role.GAME:  # a game is meant to print
            edit = edit._replace(is_sure=False)
        after = trials.behaviour(edit.source, fault)
        # What is wrong on its face may hide behind another slip. A `return` too many, though, is no such thing.
        is_blatant = edit.is_sure and "return" not in edit.kind and not fault.unclear and not fault.crash
        if not after or after == before and not is_blatant:
            continue
        # What was typed into the faulty game may no longer fit the mended one's questions.
        crashes = [
            run.crash for run in after if run.crash and not (fault.transcript and run.crash.kind in INPUT_ERRORS)
        ]
        if crashes and (crashes[0].kind in FATAL or not edit.is_sure and not _is_near(edit, text, fault)):
            continue
        witness: Finding | None = fault
        if fault.unclear and fault.transcript:
            witness = _wrong_reply(fault, before, after) or _skipped_game(fault, text, edit, before, after)
        if witness and not (edit.kind == "indentation" and catalogue.switches_off(text, edit.source)):
            yield edit, witness, trials.glance(edit.source, trials.learnt.get(text))


def _is_near(edit: Edit, text: str, fault: Finding) -> bool:
    """Whether it edits the line that broke off, or the head of the loop just above."""
    number = fault.crash.number if fault.crash else 0
    return any(0 <= number - change.number <= 1 for change in changes(text, edit.source))


def _is_independent(edit: Edit, version: _Version) -> bool:
    """A line that needs the same kind of edit twice, as `randint(0, 5)` does, was meant as it stands."""
    edited = {change.after for slip in version.slips if slip.kind == edit.kind for change in slip.changes}
    return not edited or not any(change.before in edited for change in changes(version.text, edit.source))


def _wrong_reply(fault: Finding, before: Behaviour, after: Behaviour) -> Finding | None:
    """A game that we could not play may be right, and an edit may merely get us past a question that it asks.

    So an edit counts only if both versions are alike up to our guess, and the edited one then scores it.
    """
    pairs = [(a, b) for a, b in zip(before, after, strict=False) if isinstance(a, Play) and isinstance(b, Play)]
    outputs = [[[turn.printed + turn.prompt for turn in play.turns] for play in pair] for pair in pairs]
    if any(old[:-1] != new[:-1] for old, new in outputs) or len({new[-1] for _, new in outputs}) < 2:
        return None
    if fault.crash:
        return fault
    for number, (old, new) in enumerate(outputs):
        if old != new:
            typed = [text for _, text in fault.transcript]
            message = tr("Dein Spiel antwortet auf den Tipp {guess} nicht mit den richtigen Stiften.", guess=typed[-2])
            advice = tr("Spiele einmal, lass dir dabei den Geheimcode anzeigen, und rechne nach.")
            transcript, seed = list(zip(old, typed, strict=False)), (fault.seed or 0) + number
            return Finding("wrong_reply", message, advice, transcript=transcript, seed=seed)
    return None


def _skipped_game(fault: Finding, text: str, edit: Edit, before: Behaviour, after: Behaviour) -> Finding | None:
    """With `gewonnen = "False"` a game may ask for a name and end. Nothing that we typed can be to blame for that."""
    is_start_value = all(re.fullmatch(r"\s*\w+ *= *(True|False)\s*(#.*)?", c.after) for c in changes(text, edit.source))
    old, new = before[0] if before else None, after[0]
    if edit.kind != "truth_as_text" or not is_start_value or not isinstance(old, Play) or not isinstance(new, Play):
        return None
    if old.crash or old.turns[-1].prompt or not new.turns[-1].prompt:
        return None
    message = tr("Dein Spiel endet, ohne nach einem Tipp zu fragen.")
    advice = tr("Kommt das Spiel in deine Schleife hinein?")
    return Finding("never_asks", message, advice, transcript=fault.transcript, seed=fault.seed)


def _settled(finding: Finding) -> Finding:
    """Once the slip is found, there is no doubt left that a game's crash is its own."""
    if finding.unclear and finding.transcript and finding.crash:
        finding = replace(finding, message=crashed("game", finding.crash).message)
    return replace(finding, unclear=False)


def _is_rid_of(old: Finding, new: Finding) -> bool:
    name = names.unknown_in(new.crash)
    return new is not NO_FUNCTION and not (name and name == names.unknown_in(old.crash))


def _trouble(version: _Version) -> tuple[int, float]:
    """Of several edits that get rid of one error, the one that leaves least trouble says best what was meant."""
    finding = version.seen.fault
    if not finding or not finding.crash:
        return 1 if finding and finding.unclear else 0, -version.seen.closeness
    if finding.diagnosis == "syntax":
        return 4, 0
    return 3 if names.unknown_in(finding.crash) or finding.crash.kind in FATAL else 2, 0


def joined(slips: list[Slip], new: Slip) -> list[Slip]:
    """The same slip made once more is still one."""
    for index, slip in enumerate(slips):
        if (slip.kind, slip.about) == (new.kind, new.about):
            same = slip._replace(changes=slip.changes + new.changes, source=new.source)
            return [*slips[:index], *slips[index + 1 :], same]
    return [*slips, new]
