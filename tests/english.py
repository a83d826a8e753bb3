"""Finds German in what should be English."""

import html
import re
from functools import cache

from autograder.model.translating import LESSON
from mastermind_kurs.language import NAME, catalogue, speaking

# Scripts, styles and tags; then what is the same in both editions: paths, file names and ids.
_NOT_READ = re.compile(r"(?s)<(script|style)\b.*?</\1>|</?[a-zA-Z!][^<>]*>")
_KEPT = re.compile(r"\S*[/\\]\S*|\S*\w\.[a-z]{2,7}\b|\w*[_\d]\w*")
_SPOKEN = re.compile(r'\b(?:title|alt|aria-label|placeholder)="([^"]*)"')
_IN_BOTH = {
    "also",
    "am",
    "an",
    "bin",
    "die",
    "hat",
    "in",
    "man",
    "mit",
    "null",
    "so",
    "war",
    "was",
    "will",
    "name",
    "rest",
}


def _words(text):
    return set(re.findall(r"[^\W\d_]{2,}", _KEPT.sub(" ", text).lower()))


@cache
def _german_words():
    """Those that the catalogue has on its German side alone, so the list grows with the course."""
    with speaking("en"):
        entries = {key if isinstance(key, str) else key[0]: text for key, text in catalogue()._catalog.items()}
    german = " ".join(re.sub(r"\{.*?\}|%\(\w+\)", " ", key.rpartition("\x04")[2]) for key in entries)
    # An id such as "liste" stands in English lessons too, and a name may be kept. Neither makes a word English.
    kept = (f"{LESSON}\x04", f"{NAME}\x04")
    english = [text for key, text in entries.items() if not key.startswith(kept) or " " in text or text not in key]
    return _words(german) - _words(" ".join(english)) - _IN_BOTH - {key[5:].lower() for key in _same_names(entries)}


def _same_names(entries):
    return [key for key, text in entries.items() if key == f"{NAME}\x04{text}"]


def german_in(text, but=()):
    """The German words and quotation marks in a text or a page. `but` has pupils' names and the like."""
    read = html.unescape(" ".join([_NOT_READ.sub(" ", text), *_SPOKEN.findall(text)]))
    for allowed in but:
        read = read.replace(allowed, " ")
    found = {word for word in _words(read) if word in _german_words() or re.search("[äöü]", word)}
    return sorted(found | set(re.findall("[«»]", read)))
