"""`Last_First_login_123/`."""

import re
from collections.abc import Callable

from ...model.hand_in import Platform, Sender
from ..unpack import File

_FOLDER = re.compile(r"([A-Z][^_]*(?:_[^_]+)*?)_([^_]+)_([^_]+)_(\d+)")


def sender_of(file: File, is_wrapper: Callable[[int], bool]) -> Sender | None:
    """A folder such as `Informatik_2a_Herbst_2026` has the same shape, so wrappers are passed over."""
    for depth, part in enumerate(file.parts[:-1]):
        if (match := _FOLDER.fullmatch(part)) and not is_wrapper(depth):
            last, first, login, number = match.groups()
            return Sender(f"{first} {last.replace('_', ' ')}", Platform.ILIAS, number, login)
    return None
