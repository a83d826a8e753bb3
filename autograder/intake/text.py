"""Turns a file's bytes into text."""

from charset_normalizer import from_bytes

from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable, unix_lines

# What editors and Excel write here. Among all encodings, a short list of names would be anyone's guess.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(data: bytes) -> str:
    """With Unix line ends. Raises Unreadable if it is no text."""
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if found is None or "\0" in (text := str(found).strip("\ufeff").rstrip("\x1a\0")):
        raise Unreadable(tr("Die Datei enthält keinen lesbaren Text."))
    return unix_lines(text)
