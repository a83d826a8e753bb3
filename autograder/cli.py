"""The `mastermind` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from mastermind_kurs.language import Phrase, language, tr, use

from . import collect_garbage_rarely
from .usage import (
    Command,
    Group,
    Option,
    asked_language,
    folder_and_options,
    in_our_words,
    language_kept_in,
    language_option,
    option,
)

_PATH = click.Path(path_type=Path)
_NUMBERS, _LISTS = ("download", "number"), ("pupils", "names")  # among the arguments of decisions
_PASS_ON = {"ignore_unknown_options": True, "allow_extra_args": True}


class _Decision(Command):
    """Its arguments may begin with a dash, as the comment "-1 Punkt" does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options, ctx.help_option_names = True, ["--help"]  # or click finds -h in "-1, sehr knapp"
        return super().parse_args(ctx, ["--help" if one == "-h" else one for one in args])


@click.group(
    cls=Group,
    says=Phrase("Mastermind-Kurs: Lektionen öffnen, verteilen und bewerten."),
    context_settings={"help_option_names": ["--help", "-h"]},
)
@language_option(envvar="MASTERMIND_LANGUAGE")
def mastermind() -> None:
    pass


@mastermind.command(
    says=Phrase(
        "Öffnet die Lektionen in JupyterLab.\n\n"
        "DIR ist deine Arbeitskopie (sonst «Meine-Mastermind-Lektionen» in deinem Benutzerordner). Weitere "
        "Optionen gehen an JupyterLab."
    ),
    class_in="arguments",
    in_a_course=True,
    context_settings=_PASS_ON,
)
@click.argument("arguments", nargs=-1, metavar="[DIR]")
@language_option()
def lab(arguments: tuple[str, ...]) -> None:
    from .publish import launch

    folder, options = folder_and_options(arguments)
    sys.exit(launch.lab(folder or Path.home() / tr("Meine-Mastermind-Lektionen"), options))


@mastermind.command(
    says=Phrase(
        "Öffnet das Pult: bewerten, entscheiden, zurückgeben.\n\n"
        "DIR ist der Ordner einer Klasse. Ohne DIR öffnet sich die zuletzt benutzte; am Pult wählst du eine "
        "andere oder legst eine neue an. Weitere Optionen gehen an JupyterLab."
    ),
    class_in="arguments",
    context_settings=_PASS_ON,
)
@click.argument("arguments", nargs=-1, metavar="[DIR]")
@language_option()
def teach(arguments: tuple[str, ...]) -> None:
    from .publish import launch

    sys.exit(launch.teach(*folder_and_options(arguments), asked_language()))


@mastermind.command(says=Phrase("Prüft die Musterlösungen und erzeugt lessons/ aus solutions/."), in_a_course=True)
@option("--check", is_flag=True, says=Phrase("Nur vergleichen; endet mit 1, wenn lessons/ veraltet ist."))
def build(check: bool) -> None:
    from .model import course
    from .publish import build

    changed = build.build(course.home(), check)
    line = Phrase("Veraltet: lessons/{name}") if check else Phrase("Neu: lessons/{name}")
    click.echo("\n".join(line.format(name=name) for name in changed) or tr("lessons/ ist aktuell."))
    sys.exit(int(check and bool(changed)))


def _grade(path: Path | None, out: Path, **options: Any) -> None:
    from . import pipeline
    from .reports import terminal

    try:
        with terminal.progress_bar() as progress:
            results = pipeline.grade(path, out, language=asked_language() or "", progress=progress, **options)
    finally:
        use(language_kept_in(out) or language())  # a new class may have taken that of its hand-ins
    terminal.print_class(results, out)


@mastermind.command(
    says=Phrase(
        "Bewertet einen Ordner, eine ZIP-Datei oder eine Datei.\n\nOhne PATH wird nochmals bewertet, was schon da ist."
    ),
    class_in="out",
)
@click.argument("path", type=_PATH, required=False)
@option("--out", required=True, type=_PATH, metavar="DIR", says=Phrase("Ordner der Klasse, für Noten und Berichte."))
@option("--round", metavar="NAME", says=Phrase("Die Runde. Ohne Namen muss sie sich aus den Abgaben ergeben."))
@option(
    "--lessons",
    multiple=True,
    takes=Phrase("LISTE"),
    says=Phrase("Nur diese Lektionen: 04, 02-05, 02,03 oder aufgabe1."),
)
@option(
    "--scale",
    takes=Phrase("SKALA"),
    says=Phrase("ch (Standard), ch-0.25, ch-0.1, ihk, oberstufe, percent, letters oder 90,80,65,50."),
)
@option("--class-list", type=_PATH, takes=Phrase("DATEI"), says=Phrase("Klassenliste als CSV oder xlsx."))
@option("--worksheet", type=_PATH, takes=Phrase("DATEI"), says=Phrase("Bewertungstabelle aus Moodle, zum Ausfüllen."))
@language_option()
def grade(path: Path | None, out: Path, **options: Any) -> None:
    _grade(path, out, **options)


def _name_the_files(folder: Path, titles: Mapping[str, object]) -> None:
    for name, title in titles.items():
        if (folder / name).exists():
            click.echo(f"{title}: {(folder / name).resolve()}")


@mastermind.command(
    says=Phrase("Zeigt, wer wo feststeckt, und macht einen Einstieg. Das gibt keine Note."), class_in="out"
)
@click.argument("path", type=_PATH)
@option("--out", required=True, type=_PATH, metavar="DIR", says=Phrase("Ordner der Klasse, oder ein neuer."))
@language_option()
def status(path: Path, out: Path) -> None:
    from .model.teaching import GRID, OPENER, TITLES
    from .reports import terminal
    from .teaching import write_status

    with terminal.progress_bar() as progress:
        use(write_status(path, out, progress, asked_language() or "").language)
    _name_the_files(out, {name: TITLES[name] for name in (GRID, OPENER)})


@mastermind.command(
    says=Phrase("Erstellt eine Seite für jede Stunde, und die Musterlösungen für den Beamer."), class_in="out"
)
@option("--out", required=True, type=_PATH, metavar="DIR", says=Phrase("Ordner der Klasse, oder ein neuer."))
@language_option()
def plan(out: Path) -> None:
    from .model.teaching import MODELS, PERIODS, TITLES
    from .teaching import write_plans

    write_plans(out)
    _name_the_files(out, {name: TITLES[name] for name in (PERIODS, MODELS)})


@mastermind.command(says=Phrase("Zeigt alle Downloads, Entscheidungen und geänderten Noten."), class_in="folder")
@click.argument("folder", type=_PATH, metavar="DIR")
def history(folder: Path) -> None:
    from . import class_folder
    from .record.chronicle import chronicle

    lines = [f"{line.entry.number:>4}  {line.time}  {line.text}" for line in chronicle(class_folder.history_of(folder))]
    click.echo("\n".join(lines) or tr("In diesem Ordner wurde noch nichts bewertet."))


@mastermind.command(
    says=Phrase("Erstellt für jede Person Fragen zu ihrem Code, dazu den Klassentest."), class_in="folder"
)
@click.argument("folder", type=_PATH, metavar="DIR")
@option("--round", metavar="NAME", says=Phrase("Sonst gilt die zuletzt bewertete Runde."))
@option("--new", "anew", is_flag=True, says=Phrase("Neue Fragen für alle. Die bisherigen Lösungen bleiben erhalten."))
def quiz(folder: Path, round: str | None, anew: bool) -> None:
    from .paper import FILES, summary, write_quiz

    click.echo(summary(write_quiz(folder, round, anew)))
    _name_the_files(folder, FILES)


@mastermind.group(
    says=Phrase(
        "Hält eine Entscheidung fest und führt die Berichte nach.\n\n"
        "Eine Person nennst du mit ihrem Namen oder ihrer ID."
    ),
    class_in="folder",
    cls=Group,
)
@click.argument("folder", type=_PATH, metavar="DIR")
@click.pass_context
def decide(context: click.Context, folder: Path) -> None:
    context.obj = folder


def _decision(name: str, arguments: str, says: Phrase, *options: Option) -> None:
    """A command that calls the `Decider`'s method of the same name."""

    def call(round: str | None = None, yes: bool = False, **values: Any) -> None:
        from .decisions import NeedsConfirmation, deciding
        from .files import Refusal
        from .reports import terminal

        folder = click.get_current_context().obj
        if name == "erase" and yes:
            from .teaching import forget

            if forget(folder, values["pupil"]):
                return click.echo(tr("Der Stand der Klasse ist gelöscht. Bewertet wurde von dieser Person nichts."))
        with deciding(folder, round) as decider:
            decider.is_confirmed = yes
            try:
                getattr(decider, name.replace("-", "_"))(**values)
            except NeedsConfirmation as warning:
                raise Refusal(tr("{warning} Bestätige mit --yes.", warning=warning)) from None
        if decider.results.round:
            terminal.print_class(decider.results, folder)
        else:
            click.echo(tr("In diesem Ordner gibt es keine Runde mehr."))

    parameters = [
        click.Argument([one], type=int if one in _NUMBERS else str, nargs=-1 if one in _LISTS else 1)
        for one in arguments.split()
    ]
    decide.add_command(_Decision(name, callback=call, params=[*parameters, *options], says=says))


_ROUND = Option(["--round"], metavar="NAME", says=Phrase("Sonst gilt die zuletzt bewertete Runde."))
_YES = Option(["--yes"], is_flag=True, says=Phrase("Bestätigt es."))
_decision("points", "pupil exercise points", Phrase("Setzt Punkte von Hand; «auto» entfernt sie."), _ROUND)
_decision("comment", "pupil exercise text", Phrase("Schreibt einen Kommentar zu einer Übung."), _ROUND)
_decision("credit", "pupil points", Phrase("Gibt Punkte für eine Erweiterung; das Maximum bleibt."), _ROUND)
_decision("paper", "pupil paper points", Phrase("Trägt Punkte für «fragen» oder «test» ein, oder «gefehlt»."), _ROUND)
_decision("paper-weight", "paper percent", Phrase("Setzt den Anteil von «fragen» oder «test» an der Note."), _ROUND)
_decision("same", "pupil other", Phrase("Zwei Zeilen sind eine Person; die erste bleibt."), _YES)
_decision("different", "pupil other", Phrase("Zwei ähnliche Namen sind zwei Personen."))
_decision("own-row", "pupil", Phrase("Ein unbekannter Name ist eine weitere Person der Klasse."))
_decision("set-aside", "file", Phrase("Diese Datei zählt nicht."), _ROUND)
_decision("grade-game", "pupil", Phrase("Bewertet ein weiteres oder auskommentiertes Spiel dieser Person."), _ROUND)
_decision("skip-game", "pupil", Phrase("Das weitere Spiel dieser Person zählt nicht."), _ROUND)
_decision("assignment", "names", Phrase("Wählt, welche Aufgaben aus Teams zählen."), _ROUND)
_decision("split", "pupil download", Phrase("In diesem Download ist das eine andere Person."))
_decision("together", "pupils", Phrase("Was eine dieser Personen abgibt, zählt für alle."), _ROUND)
_decision("excused", "pupil", Phrase("Entschuldigt: keine Note in dieser Runde."), _ROUND)
_decision("left", "pupil", Phrase("Ausgetreten: bleibt nur in abgeschlossenen Runden."))
_decision("erase", "pupil", Phrase("Löscht eine Person endgültig."), _YES)
_decision("take-back", "download", Phrase("Nimmt einen Download zurück."))
_decision("close", "", Phrase("Schliesst eine Runde ab."), _ROUND)
_decision("rename-round", "name", Phrase("Gibt einer Runde einen neuen Namen."), _ROUND)
_decision("remove-round", "", Phrase("Entfernt eine Runde mit ihren Downloads."), _ROUND)
_decision("accept", "pupil", Phrase("Lässt eine Abgabe nach dem Abschluss zählen."), _ROUND)
_decision("decline", "pupil", Phrase("Lehnt eine Abgabe nach dem Abschluss ab."), _ROUND)
_decision("weight", "weight", Phrase("Setzt das Gewicht einer Runde im Gesamtschnitt."), _ROUND)
_decision("remark", "pupil text", Phrase("Schreibt ein Schlusswort zur ganzen Runde."), _ROUND)
_decision("top-grade-at", "points", Phrase("Ab so vielen Punkten gibt es die Bestnote."), _ROUND)
_decision("without-grade", "", Phrase("Die Runde gibt eine Rückmeldung, aber keine Note."), _ROUND)
_decision("replace-in-moodle", "pupil", Phrase("Ersetzt eine Bewertung, die schon in Moodle steht."), _ROUND)
_decision("keep-in-moodle", "pupil", Phrase("Lässt die Bewertung in Moodle stehen."), _ROUND)
_decision("undo", "number", Phrase("Macht eine Entscheidung rückgängig."))


@mastermind.command(says=Phrase("Erfindet eine Klasse und bewertet sie."), class_in="out")
@option("--out", required=True, type=_PATH, metavar="DIR", says=Phrase("Ein neuer Ordner für die Ergebnisse."))
@language_option()
def demo(out: Path) -> None:
    from .publish.demo import invent_class

    _grade(invent_class(out), out, invented=True)


def _try_the_model_answers() -> None:
    from .grading import must_pass_their_tests
    from .model import course

    must_pass_their_tests(course.read_lessons(course.home()))


@mastermind.command(says=Phrase("Packt die Lektionen für Jupyter oder VS Code."), in_a_course=True)
@option("--out", required=True, type=_PATH, metavar="ZIP", says=Phrase("Die ZIP-Datei zum Verteilen."))
@language_option()
def pack(out: Path) -> None:
    from .publish.pack import write_pack

    _try_the_model_answers()
    write_pack(out)
    click.echo(tr("Zum Verteilen: {path}", path=out.resolve()))


@mastermind.command(says=Phrase("Baut den Kurs als Webseite ohne Installation."), in_a_course=True)
@option("--out", required=True, type=_PATH, metavar="DIR", says=Phrase("Der Ordner für den Webspace."))
@option("--serve", is_flag=True, says=Phrase("Zeigt die Seite danach auf diesem Computer."))
@option("--port", default=8000, says=Phrase("Der Port für --serve."))
@language_option()
def site(out: Path, serve: bool, port: int) -> None:
    from .publish.site import build_site, serving

    _try_the_model_answers()
    build_site(out, click.echo)
    click.echo(tr("Lade den ganzen Ordner auf einen Webspace mit https: {path}", path=out.resolve()))
    if serve:
        serving.serve(out, port)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy only compares here; the cores are for the sandboxes
    collect_garbage_rarely()
    atexit.register(gc.freeze)  # or Python spends half a second at the end, taking nbgrader's modules apart
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a redirected Windows console cannot write every name
    try:
        mastermind.main(sys.argv[1:] or ["--help"], "mastermind", standalone_mode=False)
    except click.ClickException as error:
        print(in_our_words(error.format_message()), tr("Hilfe: mastermind --help"), sep="\n", file=sys.stderr)
        sys.exit(2)
    except (click.Abort, KeyboardInterrupt):
        print(tr("Abgebrochen. Nichts ist verloren; derselbe Befehl macht dort weiter."), file=sys.stderr)
        sys.stdout.flush()
        os._exit(130)  # `sys.exit` would wait for the answers that are still running
    except Exception as error:
        from .files import Refusal, explain_os_error

        if not isinstance(error, Refusal | OSError):
            raise
        sys.exit(explain_os_error(error) if isinstance(error, OSError) else str(error))
