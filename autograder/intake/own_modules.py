"""Makes one program of a file and the modules of the pupil's own that it imports."""

import ast
import re
import sys
from collections.abc import Callable

from mastermind_kurs.language import tr
from mastermind_kurs.source.statements import parse

from . import tigerjython

_WHEN_RUN_ITSELF = re.compile(r"""(?m)^(if +)__name__ *== *["']__main__["']""")


def joined(source: str, module: Callable[[str], str | None]) -> str:
    """Each module stands where it is first imported, so that its slips are found and shown like any other.

    `module` gives the source of the one of that name, an empty text if it has been given already, or None.
    """
    lines, added = source.split("\n"), dict[int, list[str]]()
    statements = parse(tigerjython.as_python(source))[0]
    changed = []
    for one in statements:
        added.setdefault(one.line, []).append(one.text)
        if not isinstance(node := one.node, ast.Import | ast.ImportFrom):
            continue
        alias = node.names[0]
        name = (getattr(node, "module", "") or alias.name).rpartition(".")[2]
        if name in sys.stdlib_module_names or (text := module(name)) is None:
            continue
        binding = f"{alias.asname} = {alias.name}" if alias.asname else ""
        if isinstance(node, ast.Import):
            binding = f"import types; {alias.asname or name} = types.SimpleNamespace(**globals())"
        text = joined(_WHEN_RUN_ITSELF.sub(r"\1not __name__", text), module).strip("\n")
        framed = (
            [tr("# Anfang von {module}.py", module=name), text, tr("# Ende von {module}.py", module=name)]
            if text
            else []
        )
        added[one.line][-1:] = [*framed, binding]
        changed.append((one.line, node.end_lineno))
    for first, last in sorted(set(changed), reverse=True):
        lines[first - 1 : last] = filter(None, added[first])
    return "\n".join(lines)
