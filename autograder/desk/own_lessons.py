"""Starting a lesson of one's own, and trying the tests of all lessons."""

from html import escape

import ipywidgets as w

from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, named, row

from ..publish import new_lesson
from ..publish.build import build
from .parts import heading, hint
from .session import Session


def own_lessons(session: Session) -> list[w.Widget]:
    title = w.Text(placeholder=tr("Titel, zum Beispiel Hangman"), layout={"width": "330px"})
    session.in_form(named(title, tr("Titel der neuen Lektion")), tr("Titel der neuen Lektion"))

    def create() -> None:
        with session.explained():
            path = escape(new_lesson.create(session.folder, title.value).relative_to(session.folder).as_posix())
            title.value = ""
            session.drafts.forget(title)
            label = tr("{file} öffnen", file=path)
            link = f'<p><a href="#" data-notebook="{path}">{label}</a></p>'  # see autorun.html
            session.say(
                "good", tr("Die Lektion ist angelegt."), tr("Ersetze darin die Übungen durch deine."), html=link
            )

    def check() -> None:
        with session.explained():
            session.say("open", tr("Die Musterlösungen werden geprüft …"))
            build(session.folder)
            session.say(
                "good", tr("Alle Musterlösungen bestehen ihre Tests."), tr("Du kannst die Lektionen verteilen.")
            )

    return [
        heading(tr("Eigene Lektionen")),
        hint(tr("Die Vorlage hat vier fertige Übungen: zwei Funktionen, eine Ausgabe und ein Programm mit Eingabe.")),
        row([title, button(tr("Neue Lektion"), create)]),
        row([button(tr("Musterlösungen prüfen"), check), hint(tr("Speichere vorher dein Notebook."))]),
    ]
