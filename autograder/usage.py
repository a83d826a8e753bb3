"""Commands that speak our languages: which one a call gets, and click's help and errors in it."""

from pathlib import Path
from typing import Any

import click

from mastermind_kurs.language import GERMAN, Phrase, languages, speaking, tr, tr_as, use

_ASKED = "mastermind.language"  # in the context's `meta`, which a command shares with its groups
# click's own words. Its catalogue would hold one language for the whole process.
_WORDS = {
    "Usage:": Phrase("Aufruf:"),
    "Options:": Phrase("Optionen:"),
    "Commands:": Phrase("Befehle:"),
    "[required]": Phrase("[nötig]"),
    "Show this message and exit.": Phrase("Zeigt diese Hilfe."),
    "Missing option": Phrase("Es fehlt die Option"),
    "Missing argument": Phrase("Es fehlt die Angabe"),
    "No such option": Phrase("Unbekannte Option"),
    "Did you mean": Phrase("Meinst du"),
    "No such command": Phrase("Unbekannter Befehl"),
    "Got unexpected extra arguments": Phrase("Überzählige Angaben"),
    "Got unexpected extra argument": Phrase("Überzählige Angabe"),
    "requires an argument": Phrase("braucht einen Wert"),
    "Invalid value for": Phrase("Ungültiger Wert für"),
    "is not a valid integer": Phrase("ist keine ganze Zahl"),
    "is not one of": Phrase("ist keiner der Werte"),
}


def in_our_words(text: str) -> str:
    for theirs, ours in _WORDS.items():
        text = text.replace(theirs, str(ours))
    return text


class Option(click.Option):
    def __init__(self, names: list[str], says: Phrase, takes: Phrase | None = None, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.says, self.takes = says, takes

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help, self.metavar = str(self.says), str(self.takes) if self.takes else self.metavar
        return super().get_help_record(ctx)


def option(*names: str, says: Phrase, **settings: Any) -> Any:
    return click.option(*names, cls=Option, says=says, **settings)


def _note(ctx: click.Context, _: click.Parameter, language: str | None) -> None:
    if language and ctx.resilient_parsing:
        ctx.meta[_ASKED] = language


def language_option(**settings: Any) -> Any:
    says = Phrase("Die Sprache. Eine Klasse behält ihre eigene.")
    return option(
        "--language", type=click.Choice(languages()), says=says, callback=_note, expose_value=False, **settings
    )


class Command(click.Command):
    """`class_in` is the parameter that names a class's folder. With `in_a_course`, the current folder may be one."""

    def __init__(self, *arguments: Any, says: Phrase, class_in: str = "", in_a_course: bool = False, **more: Any):
        super().__init__(*arguments, **more)
        self.says, self.class_in, self.in_a_course = says, class_in, in_a_course

    def get_short_help_str(self, limit: int = 45) -> str:
        self.help = str(self.says)
        return super().get_short_help_str(limit)

    def get_help(self, ctx: click.Context) -> str:
        self.help = str(self.says)
        return in_our_words(super().get_help(ctx))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:  # a lenient reading first, so that the help and click's errors have the language
            lenient = self.make_context(None, [*args], ctx, resilient_parsing=True, ignore_unknown_options=True)
            self._choose_language(ctx.meta, lenient.params)
        return super().parse_args(ctx, args)

    def _choose_language(self, meta: dict[str, Any], given: dict[str, Any]) -> None:
        asked = meta.get(_ASKED)
        if asked or self.in_a_course:
            use(asked or language_kept_in(Path.cwd()) or GERMAN)
        named = given.get(self.class_in)
        folder = folder_and_options(named)[0] if isinstance(named, tuple) else named
        if isinstance(folder, Path) and (own := language_kept_in(folder)):
            if asked and asked != own:
                click.echo(_keeps_its_language(folder, own), err=True)
            meta[_ASKED] = own
            use(own)


class Group(Command, click.Group):
    command_class = Command


def asked_language() -> str | None:
    """That of the option, the variable or the class. None if we merely speak the default."""
    return click.get_current_context().meta.get(_ASKED)


def folder_and_options(arguments: tuple[str, ...]) -> tuple[Path | None, tuple[str, ...]]:
    if arguments and not arguments[0].startswith("-"):
        return Path(arguments[0]), arguments[1:]
    return None, arguments


def language_kept_in(folder: Path) -> str | None:
    """Of a class, a course or a pupil's working copy. None if the folder is none of them yet."""
    from .model.editions import chosen_language, language_of

    is_in_use = chosen_language(folder) or (folder / "solutions").is_dir() or (folder / "start.ipynb").is_file()
    return language_of(folder) if is_in_use else None


def _keeps_its_language(folder: Path, own: str) -> str:
    with speaking(own):
        name = tr_as("language", "Deutsch")
    return tr(
        "«{folder}» behält seine Sprache ({language}). Wähle für eine andere Sprache einen neuen Ordner.",
        folder=folder,
        language=name,
    )
