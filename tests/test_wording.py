"""A message is a whole sentence, and no logic reads our own words. This holds the source to what a scan can see."""

import ast
import re
from pathlib import Path

import pytest
from english import german_in

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted(path for package in ("mastermind_kurs", "autograder") for path in (ROOT / package).rglob("*.py"))
# The fields and properties that hold what we tell somebody.
PROSE = {"message", "advice", "reason", "next_step", "summary", "told", "ask", "solution", "remark"}
SEARCHES = {"startswith", "endswith", "find", "index", "count", "replace", "removeprefix", "removesuffix", "partition"}
SEARCHES |= {"rpartition", "split", "search", "match", "fullmatch", "findall", "sub"}
MARKS = {"tr", "tr_as", "tr_count", "Phrase"}
# German that we recognise or use as a key, and never show.
NOT_SHOWN = {"# Schreibe hier dein", "# Schreibe hier deinen Code und lösche dann die nächste Zeile.", " weiss "}
NOT_SHOWN |= {" schwarz ", "Zelle ", "Zelle der Antwort"}
SENTENCE_END = re.compile(r".{3}[a-zäöü»`)}][.?!](\s|$)")


def is_prose(node):
    return isinstance(node, ast.Attribute) and node.attr in PROSE


def is_sentence(node):
    return isinstance(node, ast.Constant) and bool(re.search(r"\w \w+[.?!]$", str(node.value)))


def read_back(tree):
    """Searches in a message, and comparisons with one that is written out. Two messages may be found equal."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            searches = isinstance(node.ops[0], ast.In | ast.NotIn) and is_prose(sides[1])
            has_text = any(
                isinstance(side, ast.JoinedStr) or getattr(side, "value", 0) and texts(side) for side in sides
            )
            if searches or any(map(is_sentence, sides)) or has_text and any(map(is_prose, sides)):
                yield node
        is_search = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in SEARCHES
        if is_search and any(map(is_prose, [node.func.value, *node.args])):
            yield node


def texts(node):
    """The texts that an expression may be, with `{}` for each field."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)]
        case ast.Call(ast.Name("tr"), [text]):
            return texts(text)
        case ast.IfExp(_, one, other):
            return texts(one) + texts(other)
    return []


def is_fragment(text):
    """Words of ours that are no sentence. Code, commands, links and what is quoted do not count."""
    words = re.sub(r"`[^`]*`|«[^»]*»|<a .*</a>|<[^>]*>|^mastermind .*|^\{\} undo .*", "", text)
    return bool(re.search(r"[A-Za-zäöü]{3}", words)) and not re.search(r"[.?!:]\W*(\{\})?$", words)


def glued(tree):
    """Sentences with a field that the same function fills with a fragment."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        given = {}
        for node in ast.walk(function):
            if isinstance(node, ast.Assign):
                target, value = node.targets[0], node.value
                are_several = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
                for name, one in zip(target.elts, value.elts, strict=False) if are_several else [(target, value)]:
                    given.setdefault(ast.unparse(name), []).extend(texts(one))
        for node in ast.walk(function):
            if isinstance(node, ast.JoinedStr | ast.Call) and any(map(SENTENCE_END.search, texts(node))):
                parts = node.keywords if isinstance(node, ast.Call) else node.values
                fields = [part.value for part in parts if not isinstance(part, ast.Constant)]
                if any(is_fragment(text) for one in fields for text in texts(one) + given.get(ast.unparse(one), [])):
                    yield node


def unmarked(tree):
    """German prose that no translator would see, and marks around what is no fixed text. Code and patterns pass."""
    marks = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKS]
    spared = {text for call in marks for text in call.args[:2]}
    spared |= {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}  # docstrings
    yield from (text for text in spared if isinstance(text, ast.JoinedStr))
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) and node not in spared else None
        is_prose = isinstance(text, str) and " " in text and not re.search(r"[=(|\[\n]|^(def|return) ", text)
        if is_prose and text not in NOT_SHOWN and german_in(text):
            yield node


def found_by(scan):
    return [
        f"{path.relative_to(ROOT).as_posix()}:{node.lineno}: {ast.unparse(node)}"
        for path in SOURCES
        for node in scan(ast.parse(path.read_text(encoding="utf-8")))
    ]


@pytest.mark.parametrize(
    ("scan", "code"),
    [
        (read_back, "row.reason in mark.message"),
        (read_back, "finding.message.startswith(BLOCKED)"),
        (read_back, "re.search('Zeile', finding.advice)"),
        (read_back, "text == 'Alle Tests bestanden.'"),
        (read_back, "mark.message != 'richtig'"),
        (glued, "verb = 'zeigt' if whole else 'ergibt'; say(f'{call} {verb} 2 rot.')"),
        (glued, "who, n = 'Dein Tipp', 1; say(f'{who} passt nicht. Warum?')"),
        (glued, """say(f"Rot ist zu {'hoch' if error > 0 else 'tief'}.")"""),
        (glued, "say(tr('{call} {verb} 2 rot.', call=call, verb=tr('zeigt') if whole else tr('ergibt')))"),
        (unmarked, "say(f'{title}, einfacher')"),
        (unmarked, "say(tr(f'{call} fehlt.'))"),
    ],
)
def test_the_scans_find_what_they_are_for(scan, code):
    assert list(scan(ast.parse(f"def f(): {code}")))


def test_no_logic_reads_a_message():
    assert found_by(read_back) == []


def test_no_sentence_is_glued_from_parts():
    assert found_by(glued) == []


def test_every_german_text_is_in_the_catalogue():
    assert found_by(unmarked) == []
