"""Runs `mastermind ARGS` (`lab` by default) or, with `test`, the tests. Sets up `.venv` first if need be."""

import hashlib
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
EXTRAS = {"test": "[test,site]", "site": "[site]"}


def install(extras: str) -> None:
    """Once for each set of extras, and again when the dependencies change or the folder has moved."""
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp = VENV / "installed.txt"
    done = stamp.read_text(encoding="utf-8").split() if stamp.exists() and PYTHON.exists() else []
    if any(entry.startswith(wanted) and extras.strip("[]") in entry[len(wanted) :] for entry in done):
        return
    print("Der Kurs wird eingerichtet. Das braucht Internet und dauert beim ersten Mal ein paar Minuten …", flush=True)
    if not done and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python kann keine Umgebung anlegen. Unter Debian und Ubuntu hilft: sudo apt install python3-venv")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", "." + extras], cwd=HERE):
        sys.exit("Die Installation ist gescheitert. Prüfe die Internetverbindung und starte nochmals.")
    stamp.write_text("\n".join([*done, wanted + extras]), encoding="utf-8")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file has to tell users of an older Python
        sys.exit("Der Kurs braucht Python 3.11 oder neuer. Du bekommst es auf python.org.")
    arguments = sys.argv[1:] or ["lab"]
    install(EXTRAS.get(arguments[0], ""))
    if arguments[0] == "test":
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "loadfile", *arguments[1:]], cwd=HERE
        )
    with subprocess.Popen([str(PYTHON), "-P", "-m", "autograder", *arguments]) as command:
        while True:
            try:
                return command.wait()
            except KeyboardInterrupt:
                continue  # the command got it too, and ends in its own way


if __name__ == "__main__":
    sys.exit(main())
