"""Takes a file with several games apart. Each is the file without the others, and every line keeps its number."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import dedent
from typing import Any, NamedTuple

from mastermind_kurs.language import Phrase
from mastermind_kurs.source.statements import syntax_error, tree_of

MOST_GAMES = 6
_LEFT_OUT = Phrase("# Hier steht ein anderes Spiel.")
_CHANCE = re.compile(r"rand\w*|choices?|sample|shuffle")
_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


class Game(NamedTuple):
    source: str
    line: int = 1  # where it is played or called
    text: str = ""  # the lines that are about it alone, with any heading
    is_switched_off: bool = False  # it is commented out, or never called


class _Choice(NamedTuple):
    """What makes the file play one of its games."""

    left_out: tuple[ast.stmt, ...] = ()
    forced: tuple[tuple[ast.If, bool], ...] = ()
    span: range = range(0)  # of the lines that tell it from the other games


def _name(node: Any) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _names(nodes: Sequence[ast.AST], context: type) -> set[str]:
    return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _compares_places(nodes: list[ast.AST]) -> bool:
    """Whether two codes are compared, as in any scoring and in no menu or check of a guess."""
    pairs = [
        (node.left, node.comparators[0])
        for node in nodes
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq)
        if not isinstance(node.left, ast.Constant) and not isinstance(node.comparators[0], ast.Constant)
    ]
    lists = [{ast.dump(side.value) if isinstance(side, ast.Subscript) else "" for side in pair} for pair in pairs]
    return any(len(two) == 2 for two in lists) or len(pairs) >= 4 or any(_name(node) == "zip" for node in nodes)


class _File:
    def __init__(self, source: str, python: str) -> None:
        """`python` has the same lines, in a form that Python 3 reads."""
        self.lines, self.tree = source.split("\n"), tree_of(_readable(python))
        self.functions: dict[str, list[Any]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                self.functions.setdefault(node.name, []).append(node)

    def _called(self, call: Any) -> Any:
        """Drafts may share a name. Then a call means the last one above it."""
        known = self.functions.get(_name(call), [])
        return next((one for one in reversed(known) if one.lineno < call.lineno), known[0] if known else None)

    def reached(self, statements: Sequence[ast.AST]) -> list[ast.AST]:
        """All that running them may run."""
        nodes = [
            node for one in statements if not isinstance(one, ast.FunctionDef | ast.ClassDef) for node in ast.walk(one)
        ]
        seen = set()
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute) and (function := self._called(node)) and function not in seen:
                seen.add(function)
                nodes += ast.walk(function)
        return nodes

    def plays(self, *statements: ast.AST) -> bool:
        """Whether they hold a loop that reads guesses and scores them."""
        loops = (self.reached([node]) for node in self.reached(statements) if isinstance(node, ast.For | ast.While))
        return any(any("input" in _name(node) for node in loop) and _compares_places(loop) for loop in loops)

    def choices(self, body: list[ast.stmt], depth: int = 0) -> Iterator[_Choice]:
        """One for each game among these statements."""
        ends: list[int] = []  # of each game: the place of its last loop
        for place in (place for place, statement in enumerate(body) if self.plays(statement)):
            # Without a new secret, a second loop goes on with the same game.
            if ends and not any(_CHANCE.fullmatch(_name(n)) for n in self.reached(body[ends[-1] + 1 : place + 1])):
                ends.pop()
            ends.append(place)
        cuts = [
            0,
            *(self._start_of_next(body, end, later) for end, later in zip(ends, ends[1:], strict=False)),
            len(body),
        ]
        played: list[ast.stmt] = []
        for end, start, stop in zip(ends, cuts, cuts[1:], strict=False):
            first = next(place for place in range(start, stop) if self.plays(body[place]))
            above = (played[0].end_lineno or 0) if played else body[0].lineno - 2
            span = range(max(above, 0), body[end].end_lineno or 0) if ends[1:] else range(0)
            for inner in list(self._within(body[end], depth) if first == end else ()) or [_Choice()]:
                yield _Choice((*played, *body[stop:], *inner.left_out), inner.forced, inner.span or span)
            played = [body[end], *played, *body[first:end], *body[end + 1 : stop]]

    def _start_of_next(self, body: list[ast.stmt], end: int, later: int) -> int:
        """What follows a game is its ending, up to the first statement that prepares something without its results."""
        results = _names([body[end]], ast.Store)
        for place in range(end + 1, later):
            one = body[place]
            is_definition = isinstance(one, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
            draws = any(_CHANCE.fullmatch(_name(node)) for node in self.reached([one]))
            if is_definition or draws or _names([one], ast.Store) and not _names([one], ast.Load) & results:
                return place
        return later

    def _within(self, statement: Any, depth: int) -> Iterator[_Choice]:
        if depth > 8:  # functions may call each other
            return
        if isinstance(statement, ast.If):
            branches = {
                way: body for way, body in ((True, statement.body), (False, statement.orelse)) if self.plays(*body)
            }
            is_a_choice = len(branches) == 2 or isinstance(statement.test, ast.Constant)
            for way, body in branches.items():
                forced = ((statement, way),) if is_a_choice else ()
                span = range(body[0].lineno - 1, body[-1].end_lineno or 0) if is_a_choice else range(0)
                for inner in self.choices(body, depth + 1):
                    yield _Choice(inner.left_out, forced + inner.forced, inner.span or span)
        elif hasattr(statement, "body"):
            yield from self.choices(statement.body, depth + 1)
        else:
            calls = (self._called(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call))
            if function := next((one for one in calls if one and self.plays(*one.body)), None):
                yield from self.choices(function.body, depth + 1)

    def game(self, choice: _Choice) -> Game:
        lines = self.lines[:]
        for statement, way in choice.forced:
            test: Any = statement.test
            before, after = lines[test.lineno - 1].encode(), lines[test.end_lineno - 1].encode()
            line = before[: test.col_offset] + str(way).encode() + after[test.end_col_offset :]
            lines[test.lineno - 1 : test.end_lineno] = [line.decode(), *[""] * (test.end_lineno - test.lineno)]
        gone = {node for one in choice.left_out for node in ast.walk(one)}
        kept: list[Any] = [node for node in ast.walk(self.tree) if isinstance(node, ast.Name) and node not in gone]
        # A result of the other game, as in a sum of all tries, has to be there.
        missing = _names(choice.left_out, ast.Store) & _names(kept, ast.Load) - _names(kept, ast.Store)
        for one in sorted(choice.left_out, key=lambda one: one.lineno):
            first = min(node.lineno for node in [one, *getattr(one, "decorator_list", [])])
            start = " = ".join([*sorted(missing & _names([one], ast.Store)), "0"])
            text = (start if start != "0" else "pass" if self.plays(one) else "") + f"  {_LEFT_OUT}" * self.plays(one)
            indent = lines[first - 1].encode()[: one.col_offset].decode()
            lines[first - 1 : one.end_lineno] = [(indent + text).rstrip(), *[""] * ((one.end_lineno or 0) - first)]
        own = self.lines[choice.span.start : choice.span.stop]
        return Game("\n".join(lines).rstrip() + "\n", choice.span.stop, "\n".join(own))

    def games(self) -> list[Game]:
        return [self.game(choice) for choice in self.choices(self.tree.body)]

    def never_called(self) -> list[str]:
        running = set(self.reached(self.tree.body))
        idle = [one for one in self.tree.body if isinstance(one, ast.FunctionDef) and one not in running]
        last = [one for one in idle if not one.args.args and one is self.functions[one.name][-1]]
        return [one.name for one in last if self.plays(*one.body)]


def _readable(python: str) -> str:
    """A statement with a syntax error still is a game, or none. A stand-in of the same length says which."""
    if not syntax_error(python):
        return python
    lines = python.split("\n")
    starts = [number for number, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        if syntax_error(text := "\n".join(lines[start:end]).rstrip()):
            is_game = "input" in text and re.search(r"\b(while|for)\b", text)
            work = "while zip(input, " + ("random" if "rand" in text else "") if is_game else "if (0"
            head = f"def {name[1]}():\n " if (name := re.match(r"def (\w+).*\n", text)) else ""
            stand_in = f"{head}{work}{chr(10) * (text.count(chr(10)) - bool(head))}): pass".split("\n")
            lines[start : start + len(stand_in)] = stand_in
    return "" if syntax_error(mended := "\n".join(lines)) else mended


def _revived(source: str) -> Iterator[tuple[str, range]]:
    """For each block of comments or quoted text that reads input: the file with that block as code, and its lines."""
    lines = source.split("\n")
    blocks = []
    for match in re.finditer(r"(?ms)^([ \t]*)(\"{3}|'{3})(.*?)\2", source):
        blocks.append((source.count("\n", 0, match.start()), match[1], match[3].split("\n")))
    for is_comment, group in groupby(enumerate(lines), lambda pair: pair[1].lstrip()[:1] in ("#", "")):
        numbers, texts = zip(*group, strict=True)
        if is_comment:
            blocks.append((numbers[0], "", [re.sub(r"^(\s*)#+", r"\1", text) for text in texts]))
    for start, indent, block in blocks:
        if any(re.search(r"input\w*\s*\(", text) for text in block):
            # Headings are comments among the commented code, and would be a syntax error.
            code = [
                f"# {text}"
                if re.fullmatch(r"[^=:()]*\w[ :]+\w[^=()]*(?<!:)|\W{3,}", text) and syntax_error(text.strip())
                else text
                for text in block
            ]
            plain = dedent("\n".join("" if text.lstrip().startswith("#") else text for text in code)).split("\n")
            code = [indent + (new or old.strip()) for new, old in zip(plain, code, strict=True)]
            yield "\n".join([*lines[:start], *code, *lines[start + len(code) :]]), range(start, start + len(code) + 1)


def games_in(source: str, as_python: Any = str) -> list[Game]:
    """At least one, which for a file with one game or none is the file. `as_python` translates a dialect."""
    file = _File(source, as_python(source))
    running = file.games()
    if not running and (idle := file.never_called()):
        return games_in(f"{source.rstrip()}\n{idle[-1]}()\n", as_python)
    found = running if running[1:] else [Game(source, text=source)]
    others = [(f"{source.rstrip()}\n{name}()\n", range(0)) for name in file.never_called()]
    for text, lines in [*others, *_revived(source)]:
        revived = _File(text, as_python(text))
        called = "".join(
            f"{name}()\n" for name in revived.never_called() if revived.functions[name][-1].lineno in lines
        )
        if called:
            text = f"{text.rstrip()}\n{called}"
            revived = _File(text, as_python(text))
        if len(games := revived.games()) > len(running):
            own = [game for game in games if game.line in lines] or games[-1:]
            found += [game._replace(is_switched_off=True) for game in own]
    return found[-MOST_GAMES:] if len(running) > MOST_GAMES else found[:MOST_GAMES]
