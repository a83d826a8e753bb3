"""The programs that build the site. Most teachers never need them, so they are installed on first use."""

import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from mastermind_kurs.language import tr

from ...files import Refusal

# The same as the extra `site` in pyproject.toml. Deno only fetches Pyodide, which is published for npm alone.
TOOLS = ("deno>=2.9,<3", "jupyterlite-core>=0.8.8,<0.9", "jupyterlite-pyodide-kernel==0.8.8", "pip")


def run(module: list[str], folder: Path, failure: str, **defaults: str) -> None:
    """Like `python -m`. The user's own environment variables win over `defaults`."""
    command, environment = [sys.executable, "-m", *module], defaults | dict(os.environ)
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last = tr("Die letzte Meldung war: {output}", output=(done.stdout + done.stderr).strip()[-400:])
        raise Refusal(f"{failure}\n{last}")


def _is_installed(tool: Requirement) -> bool:
    try:
        return tool.specifier.contains(metadata.version(tool.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False


def install_missing(scratch: Path) -> None:
    failure = tr(
        "Die Werkzeuge für die Webseite liessen sich nicht installieren. Hast du Internet, und darfst du in "
        "«{prefix}» schreiben?",
        prefix=sys.prefix,
    )
    if not _is_installed(Requirement("pip")):  # as in an environment that uv has made
        run(["ensurepip"], scratch, failure)
    if missing := [tool for tool in TOOLS if not _is_installed(Requirement(tool))]:
        run(["pip", "install", "--no-input", "--only-binary=:all:", *missing], scratch, failure)
