"""Finds the course's virtual environment, and makes it if need be."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from mastermind_kurs.language import tr

from . import causes, pythons

STAMP = "installed.txt"
WINDOWS_LIMIT = 259  # characters in a path, unless an administrator has allowed more
DEEPEST_INSTALLED = 160  # what JupyterLab's extensions add to the environment's path, with a little to spare
DEEPEST_OWN = 60  # the same for the course's own files


def has_grader(course: Path) -> bool:
    """The pupils' pack has none."""
    return (course / "autograder").is_dir()


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _allows_long_paths() -> bool:
    if sys.platform != "win32":
        return True
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem") as key:
            return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    except OSError:
        return False


def _has_room(folder: Path, more: int) -> bool:
    return len(str(folder)) + more <= WINDOWS_LIMIT or _allows_long_paths()


def folder_for(course: Path) -> Path:
    """`.venv` in the course if it is there. A new one goes where the path is short and no cloud syncs it."""
    own = course / ".venv"
    if sys.platform not in ("win32", "darwin"):
        return own
    # Without room and stamp, it is what an installation left behind when it failed for the length of its paths.
    if python_in(own).exists() and (_has_room(own, DEEPEST_INSTALLED) or (own / STAMP).exists()):
        return own
    name = hashlib.sha256(bytes(course)).hexdigest()[:8]  # each copy of the course runs its own code
    # For the Microsoft Store's Python, Windows diverts AppData into a long private folder.
    if sys.platform == "win32" and "LOCALAPPDATA" in os.environ and "WindowsApps" not in sys.base_prefix:
        return Path(os.environ["LOCALAPPDATA"], "Mastermind-Kurs", name)
    return Path.home() / ".mastermind-kurs" / name


def _spell_path_in_ascii(folder: Path) -> None:
    """pip notes the course's path in UTF-8, but Python 3.11 reads it in the system's encoding."""
    for pattern in ("Lib/site-packages", "lib/python*/site-packages"):
        for file in folder.glob(f"{pattern}/*mastermind_kurs*.pth"):
            if not (content := file.read_bytes()).isascii():
                paths = content.decode("utf-8").splitlines()
                file.write_text(f"import sys; sys.path.extend({paths!a})\n", encoding="ascii")


def _step(command: list[str | Path], course: Path, folder: Path) -> None:
    done = subprocess.run(
        command,
        cwd=course,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(causes.explain(done.stdout, folder, pythons.platform_of(command[0])))


def ready(course: Path, extras: str) -> Path:
    """The environment's Python. Installs once for each set of extras, and again for new dependencies or a new place."""
    if not _has_room(course, DEEPEST_OWN):
        sys.exit(causes.course_too_deep(course))
    folder = folder_for(course)
    python, stamp = python_in(folder), folder / STAMP
    wanted = hashlib.sha256((course / "pyproject.toml").read_bytes() + bytes(course)).hexdigest()
    # An environment stops working when the Python that made it is removed, or is on another computer.
    built_for = pythons.platform_of(python)
    stamped = stamp.read_text(encoding="utf-8").split() if built_for and stamp.exists() else []
    done = [entry for entry in stamped if entry.startswith(wanted)]
    _spell_path_in_ascii(folder)  # an earlier release may have left one that stops Python, and pip with it
    if any(extras.strip("[]") in entry.removeprefix(wanted) for entry in done):
        return python
    maker = python if stamped and built_for == pythons.X64 else pythons.best()
    platform = pythons.platform_of(maker)
    # componentize-py, which builds the grader's sandbox, has no wheel for ARM. JupyterLab lacks some for 32 bits.
    if platform == pythons.X86 or (platform == pythons.ARM and has_grader(course)):
        sys.exit(causes.wrong_python(platform))
    if built_for in (pythons.ARM, pythons.X86) and built_for != platform:
        built_for, stamped, done = "", [], []
    print(
        tr("Der Kurs wird eingerichtet. Das braucht Internet und dauert beim ersten Mal ein paar Minuten …"), flush=True
    )
    if not stamped:
        _step([maker, "-m", "venv", *([] if built_for else ["--clear"]), folder], course, folder)
    # Where a package's newest version has no wheel, pip then takes an older one and needs no compiler.
    options = ["--quiet", "--no-input", "--only-binary=:all:"]
    _step([python, "-m", "pip", "install", *options, "--editable", "." + extras], course, folder)
    _spell_path_in_ascii(folder)
    stamp.write_text("\n".join([*done, wanted + extras]), encoding="utf-8")
    return python
