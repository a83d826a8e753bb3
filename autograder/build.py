"""`solutions/` to `lessons/`, by nbgrader's own preprocessors."""

import json
from pathlib import Path
from typing import Any

from .course import CONFIG, read_lesson, read_lessons
from .files import Refusal, visible_files, write
from .gradebook import nbgrader_api
from .handed_in import KERNEL


def _release(path: Path, config: Any) -> bytes:
    import nbformat
    from nbgrader import preprocessors as p

    notebook = nbformat.reads(json.dumps(read_lesson(path).notebook), as_version=4)
    steps = (p.LockCells, p.ClearSolutions, p.ClearOutput, p.ClearHiddenTests, p.ClearMarkScheme, p.ComputeChecksums)
    try:
        for step in (p.CheckCellMetadata, *steps):
            notebook, _ = step(config=config).preprocess(notebook, {})
    except (RuntimeError, ValueError, nbformat.ValidationError) as error:
        raise Refusal(
            f"nbgrader kann {path} nicht freigeben. Prüfe die Zellen-IDs und die BEGIN/END-Zeilen: {error}"
        ) from None
    for cell in notebook.cells:
        if any(marker in cell.source.upper() for marker in ("HIDDEN TEST", "BEGIN SOLUTION", "END SOLUTION")):
            raise Refusal(f"In {path} ist eine BEGIN/END-Zeile falsch geschrieben. So käme eine Lösung in die Lektion.")
    # Whatever else JupyterLab notes down depends on the machine.
    notebook.metadata = KERNEL
    return f"{nbformat.writes(notebook)}\n".encode()


def build(home: Path, check: bool = False) -> list[str]:
    """Returns the files of `lessons/` that differed. Nothing is written unless every notebook could be released."""
    nbgrader_api()
    from traitlets.config.loader import PyFileConfigLoader

    read_lessons(home)
    config = PyFileConfigLoader(CONFIG, str(home)).load_config()
    wanted = {
        name: _release(path, config) if path.suffix == ".ipynb" else path.read_bytes()
        for name, path in visible_files(home / "solutions").items()
        if path.suffix != ".py"  # a script beside a solution is most likely a solution too
    }
    present = visible_files(home / "lessons")
    changed = [name for name, data in wanted.items() if name not in present or present[name].read_bytes() != data]
    stale = [name for name in present if name not in wanted]
    if not check:
        for name in changed:
            write(home / "lessons" / name, wanted[name])
        for name in stale:  # moved aside and not deleted, in case someone worked there
            write(home / "lessons" / ".entfernt" / name, present[name].read_bytes())
            present[name].unlink()
    return changed + stale
