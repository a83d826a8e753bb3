"""Prepares the folder of a pupil or a teacher, and opens it in JupyterLab."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import Template

from mastermind_kurs.course.declaration import DATA_FILE
from mastermind_kurs.language import GERMAN, language, speaking, tr
from mastermind_kurs.saved.copies import START

from ..files import Refusal, explain_os_error, update_copy, write, write_json
from ..model import course
from ..model.editions import choose_language, language_of
from ..model.translating import dictionary
from . import classes
from .edition import edition
from .lab import pupil_page, server

TEACHER_NOTEBOOK = "bewerten.ipynb"
_NEXT_CLASS = ".jupyter/next_class.txt"


def lab(folder: Path, options: Sequence[str]) -> int:
    """A folder that has lessons keeps their language: a pupil's names must fit from one lesson to the next."""
    is_used = any((folder / name).is_file() for name in (START, DATA_FILE))
    with speaking(language_of(folder) if is_used else language()):
        _copy_lessons(folder)
        return server.serve_lessons(folder, options)


def _copy_lessons(folder: Path) -> None:
    lessons = edition(course.home()) / "lessons"
    choose_language(folder, language())  # the data file tells it too, but a pupil may damage that
    if (lessons / DATA_FILE).is_file():  # nobody's work is in it, so a changed one is replaced too
        write(folder / DATA_FILE, (lessons / DATA_FILE).read_bytes())
    for name in update_copy(lessons, folder):
        print(
            tr(
                "{name} ist bearbeitet und bleibt, wie es ist. Im Kurs gibt es inzwischen eine neuere Fassung.",
                name=name,
            )
        )


def teach(folder: Path | None, options: Sequence[str], asked: str | None = None) -> int:
    """Without a folder, the class that was open last, of the `asked` language if there is one.

    Formgrader serves one class, so each gets its own JupyterLab.
    """
    from ..pipeline import prepare

    if folder and folder.resolve() != classes.home():
        prepare(folder)  # a folder that was named by mistake is refused before it counts as a class
    else:
        fitting = (one for one in classes.known() if asked in (None, language_of(one)))
        folder = _prepared(next(fitting, classes.home()))
    port = os.environ.get("JUPYTER_PORT") or _free_port()  # the same for every class, so that the page finds the next
    while True:
        (request := folder / _NEXT_CLASS).unlink(missing_ok=True)
        if is_home := folder == classes.home():
            choose_language(folder, language())  # for the desk's kernel, while no class is open
        with speaking(language_of(folder)):
            status = _serve_desk(folder, port, options, is_home)
        if not request.exists():
            return status
        folder = _prepared(Path(request.read_text(encoding="utf-8")))
        request.unlink()
        options = [*(option for option in options if option != "--no-browser"), "--no-browser"]


def ask_for(folder: Path, current: Path) -> None:
    """Have `teach` go on with this class once the JupyterLab in `current` has stopped."""
    if not folder.is_dir():
        raise Refusal(tr("Den Ordner «{folder}» gibt es nicht mehr.", folder=folder))
    write(current / _NEXT_CLASS, str(folder))


def _prepared(folder: Path) -> Path:
    """Where to start JupyterLab. A class with a fault must not lock the teacher out of all the others."""
    from ..pipeline import prepare

    try:
        if folder != classes.home():
            prepare(folder)
    except Refusal as refusal:
        print(refusal)  # the desk says it too, and a broken lesson can be mended there
    except OSError as error:
        print(explain_os_error(error))
        return classes.home()
    return folder


def _free_port() -> str:
    """From Jupyter's usual one upwards. The system lends higher ones to any program while the server is away."""
    for port in range(8888, 8988):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            break
    return str(port)


def _switching_page() -> str:
    return Template(Path(__file__).with_name("switching.html").read_text(encoding="utf-8")).substitute(
        language=language(),
        title=tr("Die Klasse wird geöffnet"),
        waiting=tr("Die Klasse wird geöffnet. Das dauert ein paar Sekunden …"),
        too_long=tr(
            "Das dauert ungewöhnlich lange. Schliesse das Fenster, mit dem du das Pult gestartet hast, und starte "
            "es neu."
        ),
    )


def _serve_desk(folder: Path, port: str, options: Sequence[str], is_home: bool) -> int:
    if is_home or not (folder / TEACHER_NOTEBOOK).exists():  # only a class stays with one language
        notebook = course.read_notebook(Path(__file__).with_name(TEACHER_NOTEBOOK))
        words = dictionary(GERMAN, language())._replace(name=str)  # its names are ours, and no pupil's
        write_json(folder / TEACHER_NOTEBOOK, words.notebook(notebook))
    # Formgrader's page would fetch MathJax from a third party. This template is found before nbconvert's own.
    own = (folder / ".jupyter").resolve()
    write(own / "nbconvert/templates/formgrade/mathjax.html.j2", "{%- macro mathjax(url='') -%}{%- endmacro %}\n")
    search_path = os.pathsep.join(filter(None, [str(own), os.environ.get("JUPYTER_PATH")]))
    autorun = Path(__file__).with_name("autorun.html").read_text(encoding="utf-8")
    access = Path(pupil_page.__file__).with_name("access.js").read_text(encoding="utf-8")
    server.configure(own, pupil_page.COMMON_SETTINGS, server.NEVER, f'{autorun}<script type="module">{access}</script>')
    write(own / "static" / "switching.html", _switching_page())
    extensions = {"jpserver_extensions": {f"{__package__}.class_files": True}}
    write_json(own / "jupyter_server_config.d" / "class_files.json", {"ServerApp": extensions})
    if not is_home:
        classes.remember(folder)
    return server.serve(folder, TEACHER_NOTEBOOK, {"JUPYTER_PATH": search_path, "JUPYTER_PORT": port}, options)
