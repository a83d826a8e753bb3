"""Finds an answer in a notebook, and just the statements that it needs. Nothing is run here."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache

from .notebooks import Cell
from .running.records import Crash, describe
from .running.runner import Piece

# Pupils' code is full of things that Python warns about while compiling; the checks say what matters.
warnings.filterwarnings("ignore", module="<unknown>|Zelle|Programm")

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)
_IMPORTS = (ast.Import, ast.ImportFrom)
_NEW_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_SHELL_LINE = re.compile(r"^([ \t]*)(\w+\s*=\s*)?[%!](?![= ]).*$|^([ \t]*)! .*$", re.MULTILINE)


def syntax_error(source: str) -> Crash | None:
    try:
        compile(source, "Zelle", "exec", dont_inherit=True)
    except SyntaxError as error:
        error.text = error.text or "".join(source.split("\n")[(error.lineno or 1) - 1 :][:1])
        return describe(error)
    except (ValueError, RecursionError, MemoryError) as error:
        return Crash("SyntaxError", str(error))
    return None


def without_shell_lines(source: str) -> str:
    return _SHELL_LINE.sub(lambda m: f"{m[1] or m[3] or ''}pass", source) if syntax_error(source) else source


def is_stub(node: ast.AST) -> bool:
    """Whether a function is still as empty as it was handed out."""
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
        or isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line)
        for line in node.body
    )  # fmt: skip


def _top_level(node: ast.AST) -> list[ast.AST]:
    """The node and all below it, without the insides of functions, classes and comprehensions."""
    nodes = [node]
    for outer in nodes:
        if not isinstance(outer, _SCOPES):
            nodes += ast.iter_child_nodes(outer)
    return nodes


@dataclass(frozen=True, eq=False)
class Statement:
    line: int
    text: str
    node: ast.stmt

    @cached_property
    def binds(self) -> set[str]:
        names = set()
        for node in _top_level(self.node):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
        return names

    @cached_property
    def changes(self) -> set[str]:
        """Names whose list or dict it fills, as in `ziffern.append(1)`."""
        return {
            node.value.id
            for node in _top_level(self.node)
            if isinstance(node, ast.Attribute | ast.Subscript)
            and isinstance(node.value, ast.Name)
            and (isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in ("append", "extend", "add", "update"))
        }

    @cached_property
    def uses(self) -> set[str]:
        """The global names that it reads."""
        names: set[str] = set()
        tables = [symtable.symtable(self.text, "Zelle", "exec")]
        for table in tables:
            names |= {s.get_name() for s in table.get_symbols() if s.is_declared_global() or _reads_global(s)}
            tables += table.get_children()
        return names

    @cached_property
    def calls(self) -> set[str]:
        """The names that it uses as a function or type."""
        used: list[ast.expr] = []
        for node in ast.walk(self.node):
            if isinstance(node, ast.Call):
                takes_one = getattr(node.func, "id", "") in ("map", "filter", "isinstance", "defaultdict")
                used += [node.func, *node.args * takes_one, *(k.value for k in node.keywords if k.arg == "key")]
            elif annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
                used += [inner for inner in ast.walk(annotation) if isinstance(inner, ast.Name)]
        return {node.id for node in used if isinstance(node, ast.Name)}

    def defines(self, name: str) -> bool:
        """Whether it makes `name` a function."""
        if isinstance(self.node, ast.Assign):
            return name in self.binds and isinstance(self.node.value, ast.Lambda | ast.Name | ast.Attribute)
        return name in self.binds and any(
            isinstance(node, ast.alias) or isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name
            for node in _top_level(self.node)
        )


def _reads_global(symbol: symtable.Symbol) -> bool:
    return symbol.is_global() and symbol.is_referenced()


def _statements(source: str, offset: int = 0) -> Iterator[Statement]:
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if isinstance(node, _IMPORTS):  # one name each, so that a missing module costs no other
            for alias in node.names:
                one = ast.Import([alias]) if isinstance(node, ast.Import) else ast.ImportFrom(node.module, [alias], 0)
                if getattr(node, "module", "?"):
                    yield Statement(offset + node.lineno, ast.unparse(one), one)
        else:  # ast.get_source_segment would split the whole cell again for every statement
            first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
            text = [line.encode() for line in lines[first - 1 : node.end_lineno]]
            text[-1] = text[-1][: node.end_col_offset]
            yield Statement(offset + first, b"\n".join(text)[node.col_offset :].decode(), node)


@lru_cache(maxsize=512)
def parse(source: str) -> tuple[tuple[Statement, ...], Crash | None]:
    """A cell's statements and its syntax error. From a broken cell, the statements that are whole."""
    source = without_shell_lines(source)
    if source[:1] in (" ", "\t"):  # IPython accepts a cell that is indented as a whole
        indent = source[: len(source) - len(source.lstrip(" \t"))]
        source = "\n".join(line.removeprefix(indent) for line in source.split("\n"))
    if not (error := syntax_error(source)):
        return tuple(_statements(source)), None
    lines = source.split("\n")
    starts = [n for n, line in enumerate(lines) if _NEW_STATEMENT.match(line)]
    whole: list[Statement] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        if not syntax_error(chunk := "\n".join(lines[start:end])):
            whole += _statements(chunk, start)
    return tuple(whole), error


@dataclass
class Answer:
    name: str
    pieces: list[Piece] = field(default_factory=list)  # what to load; empty if there is no such function
    source: str = ""  # what to show of it
    syntax: Crash | None = None  # in the answer's own cell
    unclear: bool = False  # there is work, but no function of this name
    own_helpers: list[str] = field(default_factory=list)  # given functions that the notebook defines itself
    notes: list[str] = field(default_factory=list)  # the repairs, for the teacher

    @property
    def attempted(self) -> bool:
        return bool(self.pieces or self.syntax or self.unclear)


Located = tuple[int, Statement]  # with the index of its cell


def find_answer(cells: Sequence[Cell], exercise: str, name: str, given: Collection[str] = ()) -> Answer:
    """The last real definition of `name`, with what it needs except for the `given` functions."""
    header = re.compile(rf"^[ \t]*[Dd]ef\s+{re.escape(name)}\b", re.MULTILINE)
    located = [(i, s) for i, cell in enumerate(cells) if cell.is_code for s in parse(cell.source)[0]]
    definitions = [(i, s) for i, s in located if s.defines(name) and not is_stub(s.node)]
    answer = Answer(name)
    if not definitions:
        texts = [i for i, cell in enumerate(cells) if not cell.is_code and header.search(cell.source)]
        located += [(i, s) for i in texts for s in parse(re.sub(r"(?m)^```.*", "", cells[i].source))[0]]
        definitions = [(i, s) for i, s in located if s.defines(name) and not is_stub(s.node)]
    if not definitions:
        return _without_definition(answer, cells, exercise, header, located)

    home, definition = definitions[-1]
    needed = _needed((home, definition), located, {name, *given})
    answer.pieces = [(f"Zelle {i + 1}", s.line, s.text) for i, s in needed]
    answer.source = "\n\n".join([s.text for i, s in needed if i != home] + [cells[home].source])
    answer.syntax = parse(cells[home].source)[1] if cells[home].is_code else None
    answer.own_helpers = [helper for helper in given if any(s.defines(helper) for _, s in located)]
    skipped = [s for i, s in located if i == home and (i, s) not in needed and not isinstance(s.node, _IMPORTS)]
    ignored = {n for i, s in located if (i, s) not in needed for n in s.binds if isinstance(s.node, ast.Assign)}
    shadowed = sorted(ignored & definition.uses & {*vars(builtins), "random"})
    later = [i for i, c in enumerate(cells) if i > home and header.search(c.source) and parse(c.source)[1]]
    repairs = {
        "Die Antwort stand in einer Textzelle.": not cells[home].is_code,
        f"Die Antwort wurde am Inhalt erkannt (Zelle {home + 1}).": cells[home].grade_id != exercise,
        f"`{name}` ist {len(definitions)}-mal definiert; die letzte Definition zählt.": len(definitions) > 1,
        "Eine spätere Fassung hat einen Syntaxfehler und zählt nicht.": bool(later),
        "Übriger Code in der Zelle, etwa ein Testaufruf, wurde nicht ausgeführt.": bool(skipped),
        "Zeilen mit % oder ! wurden nicht ausgeführt.": without_shell_lines(cells[home].source) != cells[home].source,
        "Ein Syntaxfehler neben der Funktion wurde übergangen.": bool(answer.syntax),
        "Benötigtes wurde aus anderen Zellen geladen.": any(i != home for i, _ in needed),
        f"Überschriebene Namen wurden zurückgesetzt: {', '.join(shadowed)}.": bool(shadowed),
    }
    answer.notes = [note for note, applies in repairs.items() if applies]
    return answer


def _without_definition(
    answer: Answer, cells: Sequence[Cell], exercise: str, header: re.Pattern[str], located: list[Located]
) -> Answer:
    """Tell an untouched answer from a broken or misnamed one."""
    homes = [c for c in cells if c.grade_id == exercise or c.is_code and header.search(c.source)]
    for cell in reversed(homes):
        statements, error = parse(cell.source)
        work = [s for s in statements if not is_stub(s.node) and not isinstance(s.node, (*_IMPORTS, ast.Expr))]
        work = [s for s in work if answer.name not in s.uses and not isinstance(s.node, ast.Pass | ast.Raise)]
        if error or work:
            answer.source, answer.syntax, answer.unclear = cell.source, error, not error
            return answer
    for index, statement in located:
        node = statement.node
        misspelt = isinstance(node, ast.FunctionDef) and get_close_matches(node.name.lower(), [answer.name], cutoff=0.8)
        if misspelt and not is_stub(node) and cells[index].grade_id is None:
            answer.source, answer.unclear = cells[index].source, True
    return answer


def _needed(definition: Located, located: list[Located], settled: set[str]) -> list[Located]:
    """The definition and all it depends on, in an order in which they can run."""
    off_limits = {next(iter(definition[1].binds & settled)), "input"}
    usable = [(i, s) for i, s in located if not (s.calls & off_limits and not isinstance(s.node, _SCOPES))]
    ordered = [(i, s) for i, s in located if "*" in s.binds and "mastermind_kurs" not in s.text]

    def add(user: Located) -> None:
        for name in sorted(user[1].uses - settled):
            if name not in settled:
                settled.add(name)
                for provider in _providers(name, user, usable):
                    add(provider)
        if user not in ordered:
            ordered.append(user)

    add(definition)
    return ordered


def _providers(name: str, user: Located, usable: list[Located]) -> list[Located]:
    """The statements that give `name` the value that `user` most likely ran with."""
    home, statement = user
    binders = [(i, s) for i, s in usable if name in s.binds and s is not statement and not is_stub(s.node)]
    imports = [(i, s) for i, s in binders if isinstance(s.node, _IMPORTS)]
    functions = [(i, s) for i, s in binders if isinstance(s.node, _SCOPES)]
    if imports and not functions:
        return [max(imports, key=lambda b: (b[0] == home, isinstance(b[1].node, ast.Import)))]
    if name in statement.calls and (functions or name in vars(builtins)):
        return functions[-1:]
    if not binders:
        return []
    cell = min((i for i, _ in binders), key=lambda i: (i > home, abs(i - home)))
    setup = [(i, s) for i, s in usable if i == cell and name in s.binds | s.changes and s is not statement]
    above = [(i, s) for i, s in setup if cell == home and s.line < statement.line]
    return above or setup
