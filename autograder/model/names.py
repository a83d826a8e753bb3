"""Tells when two spellings of a name are one person, and when one name is several people."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import cache

Words = tuple[str, ...]
_AND = re.compile(r"\s+(?:und|u\.|and|et|mit)\s+|\s*[&+/;]\s*", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@cache
def words(name: str) -> Words:
    """The name's words in order of the alphabet, spelt so that Müller, Mueller and MÜLLER are equal."""
    text = unicodedata.normalize("NFC", name).casefold().translate({0xE4: "ae", 0xF6: "oe", 0xFC: "ue"})
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", text)))) or (text,)


def share_a_word(one: str, other: str) -> bool:
    return bool(set(words(one)) & set(words(other)))


def resemble(one: str, other: str) -> bool:
    """Whether two names might be one person."""
    a, b = words(one), words(other)
    if set(a) <= set(b) or set(b) <= set(a):
        return True
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):  # "Schüler 11" is no misspelt "Schüler 12"
        return False
    return SequenceMatcher(None, " ".join(a), " ".join(b)).ratio() >= 0.85


def people_in(text: str, known: Collection[Words]) -> list[str]:
    """The names in "Chiara Rossi und Dario Keller". A text that is one name comes back alone."""
    names = [name for part in _AND.split(text.replace("_", " ")) for name in _split_at_commas(part, known)]
    is_a_list = len(names) > 1 and all(re.search(r"[^\W\d]{2}", name) for name in names)
    return names if is_a_list else [text]


def _split_at_commas(text: str, known: Collection[Words]) -> list[str]:
    """One comma mostly stands between a surname and first names, as in "Meier, Anna" and "von Arx, Anna Lena"."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    are_full_names = all(len(words(part)) > 1 and part[0].isupper() for part in parts)
    are_known = all(words(part) in known for part in parts)
    if words(text) not in known and (len(parts) > 2 or are_full_names or are_known):
        return parts
    return [text.strip()]


def free_name(stem: str, taken: Collection[str]) -> str:
    """A name for a folder that no other has on any system. `stem` holds only characters that all of them allow."""
    if _WINDOWS_DEVICE.fullmatch(stem.partition(".")[0]):
        stem = stem.replace(".", "_") + "_"
    used, name, number = {other.casefold() for other in taken}, stem, 1
    while name.casefold() in used:
        number += 1
        name = f"{stem}_{number}"
    return name


def new_id(name: str, taken: Collection[str]) -> str:
    return free_name(re.sub(r"[^\w.-]+", "_", name)[:60].strip("_.-") or "abgabe", taken)
