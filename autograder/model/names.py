"""Tells when two spellings of a name are one person."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache


@cache
def words(name: str) -> tuple[str, ...]:
    """The name's words in order of the alphabet, spelt so that Müller, Mueller and MÜLLER are equal."""
    text = unicodedata.normalize("NFC", name).casefold().translate({0xE4: "ae", 0xF6: "oe", 0xFC: "ue"})
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", text)))) or (text,)


def resemble(one: str, other: str) -> bool:
    """Whether two different names might be one person."""
    a, b = words(one), words(other)
    return set(a) <= set(b) or set(b) <= set(a) or SequenceMatcher(None, " ".join(a), " ".join(b)).ratio() >= 0.85
