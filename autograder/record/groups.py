"""In a group assignment, Moodle names a folder after the group. Its worksheet says who is in it."""

from collections.abc import Sequence
from dataclasses import replace

from ..model.hand_in import Download, HandIn, Platform, Sender
from ..model.names import words
from ..model.round import Listed

# Those in no group. The download and the worksheet may have been made in different languages.
_DEFAULT_GROUP = {
    words(name) for name in ("Standard-Gruppe", "Default group", "Groupe par défaut", "Gruppo di default")
}


def _letters(name: str) -> str:
    """Moodle drops some characters from a folder's name, and puts a space for an underscore."""
    return "".join(character for character in name.casefold() if character.isalnum())


def _members(sender: Sender, participants: Sequence[Listed]) -> list[Listed]:
    if sender.platform is not Platform.MOODLE:
        return []
    members = [row for row in participants if row.group and _letters(row.group) == _letters(sender.name)]
    if not sender.number:
        return members or [row for row in participants if words(row.group) in _DEFAULT_GROUP]
    return members if len({row.group for row in members}) == 1 else []


def by_member(download: Download, participants: Sequence[Listed]) -> list[HandIn]:
    """The download's hand-ins, with one for each member in place of a group's."""
    names = [_letters(hand_in.sender.name) for hand_in in download.hand_ins]
    found = []
    for hand_in, name in zip(download.hand_ins, names, strict=True):
        members = _members(hand_in.sender, participants) if names.count(name) == 1 else []
        for member in members:
            # Moodle gives feedback to a group by its number, and the default group has none.
            folder = hand_in.sender.folder if hand_in.sender.number else ""
            sender = Sender(member.name, Platform.MOODLE, member.number, folder=folder, group=member.group)
            found.append(replace(hand_in, sender=sender, pupil=member.pupil))
        if not members:
            found.append(hand_in)
    return found
