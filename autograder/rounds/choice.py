"""Which round a run is for. It is chosen or evident; otherwise nothing changes."""

from collections.abc import Hashable

from mastermind_kurs.language import Phrase, quoted, tr

from ..files import Refusal
from ..model.hand_in import Download, Platform, Sender
from ..model.names import words
from ..model.round import Round, Wishes
from ..model.worksheet import Worksheet
from ..people.solver import is_numbered_otherwise
from ..record.groups import by_member
from ..record.history import History
from .scope import Scope, worked_lessons

DECIDE = Phrase("mastermind decide ORDNER")  # how the commands begin that settle a question


def find_round(history: History, name: str) -> Round | None:
    return next((round for round in history.rounds.values() if round.name.casefold() == name.casefold()), None)


def choose(history: History, wishes: Wishes, download: Download | None) -> Round | None:
    """None for a new round."""
    if wishes.name:
        return find_round(history, wishes.name)
    rounds, is_described = history.recent_rounds, bool(wishes.lessons or wishes.worksheet)
    if wishes.lessons:
        rounds = [round for round in rounds if _has_lessons(history, round, wishes.lessons, download)]
    if not rounds or not (download or wishes.worksheet):
        return next(iter(rounds), None)
    verdicts = [(round, is_its_assignment(history, round, wishes.worksheet, download)) for round in rounds]
    its_own = [round for round, verdict in verdicts if verdict]
    fitting = its_own or [round for round, verdict in verdicts if verdict is None]
    if download:
        holding = [r for r in fitting if any(is_same(download, e.fact) for e in history.downloads_for(r.name))]
        if holding:
            return holding[0]
        if not wishes.lessons and len(its_own) != 1:
            # The only round grows with its downloads, as long as its lessons were never chosen.
            may_grow = len(rounds) == 1 and not rounds[0].lessons and not wishes.worksheet
            fitting = [round for round in fitting if may_grow or _is_work_for(history, round, download)] or its_own
    if len(fitting) == 1 or is_described and not fitting:
        return next(iter(fitting), None)
    raise Refusal(
        tr(
            "Zu welcher Runde das gehört, lässt sich nicht erkennen; darum ist nichts geändert. Gib mit --round eine "
            "dieser Runden an: {rounds}. Ein neuer Name beginnt eine neue Runde.",
            rounds=", ".join(map(quoted, history.rounds)),
        )
    )


def _is_work_for(history: History, round: Round, download: Download) -> bool:
    """The button packs every lesson, so where most of a class brings new ones, this may be the next round's."""
    lessons, hand_ins = Scope(history, round.name).lessons, [one for one in download.hand_ins if one.worked_lessons]
    seen = lessons | worked_lessons(arrival.hand_in for arrival in history.arrivals)
    # A program's Aufgabe is told by its round, so it does not tell the round.
    notebooks = [one for one in hand_ins if not any(v.is_program for file in one.files for v in file.versions)]
    is_ahead = 2 * sum(bool(one.worked_lessons - seen) for one in notebooks) > len(hand_ins) > 1
    return not notebooks or bool(worked_lessons(notebooks) & lessons) and not is_ahead


def _has_lessons(history: History, round: Round, lessons: tuple[str, ...], download: Download | None) -> bool:
    if round.lessons:
        return round.lessons == lessons
    if Scope(history, round.name).lessons == set(lessons):
        return True
    # The teacher grades the same again, this time with the lessons that were forgotten.
    is_same_again = download is None or all(is_same(download, e.fact) for e in history.downloads_for(round.name))
    return round is history.recent_rounds[0] and is_same_again and history.close_of(round.name) is None


def is_same(new: Download, old: Download) -> bool:
    """Whether it is that download again, be its senders read as they were then or not."""

    def work(download: Download) -> set[Hashable]:
        files = [file for hand_in in download.hand_ins for file in hand_in.files]
        return {(file.path, file.time, file.label, file.versions[0].content) for file in files if file.worked_lessons}

    ours, theirs = ({hand_in.sender.name for hand_in in one.hand_ins} for one in (new, old))
    paths, known = (
        {file.path for one in download.hand_ins for file in one.files if file.fault or file.versions}
        for download in (new, old)
    )
    # A new sender may have handed in nothing that counts; and two pupils' zips may hold the very same files.
    has_news = any(not one.worked_lessons and one.sender.name not in theirs for one in new.hand_ins)
    return work(new) == work(old) and paths <= known and not has_news and (ours == theirs or new.name == old.name)


def _participants(worksheet: Worksheet | None, downloads: list[Download]) -> list[Sender]:
    """The worksheet goes first: a download may name groups, which keep their numbers in the next assignment."""
    senders = [hand_in.sender for download in downloads for hand_in in download.hand_ins]
    if worksheet:
        return [Sender(worksheet.name(row), Platform.MOODLE, worksheet.participant(row)) for row in worksheet.rows]
    return [sender for sender in senders if sender.platform is Platform.MOODLE and sender.number]


def _one_assignment(participants: list[Sender], others: list[Sender]) -> bool:
    """A pupil or two may have the same number in another assignment by chance, but not half of them."""
    ours, theirs = ({(sender.number, words(sender.name)) for sender in one} for one in (participants, others))
    return bool(ours & theirs) and 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def _brings_its_files_again(download: Download, earlier: list[Download]) -> bool | None:
    """For groups, whose numbers tell nothing. Moodle sends all files again, but for those that were replaced."""
    old = [hand_in for one in earlier for hand_in in one.hand_ins]
    known = [(one, other) for one in download.hand_ins for other in old if one.sender.name == other.sender.name]
    for pair in known:
        ours, theirs = ({(file.time, file.versions) for file in one.files if file.worked_lessons} for one in pair)
        if ours & theirs:
            return True
    return False if len({one.sender.name for one, _ in known}) > 1 else None


def is_its_assignment(
    history: History, round: Round, sheet: Worksheet | None, download: Download | None
) -> bool | None:
    """Whether these are of the round's assignment in Moodle. None if the participants' numbers do not tell."""
    downloads = [entry.fact for entry in history.downloads_for(round.name)]
    new, old = _participants(sheet, [download] if download else []), _participants(round.worksheet, downloads)
    if _one_assignment(new, old):
        return True
    if sheet and round.worksheet or is_numbered_otherwise(new, old):
        return False
    if download and not sheet and any(one.sender.group for one in by_member(download, round.participants)):
        return _brings_its_files_again(download, downloads)
    if round.worksheet and len(new) > 1:
        return False  # such as groups, where the round has none
    # A worksheet names everybody, so there a single known name under a new number is enough.
    has_a_known_name = {words(sender.name) for sender in new} & {words(sender.name) for sender in old}
    return False if has_a_known_name and (sheet or round.worksheet) else None
