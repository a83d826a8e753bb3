"""Opening another class, and starting a new one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as w

from mastermind_kurs.language import speaking, tr
from mastermind_kurs.views.frame import box, button, named, row

from ..files import Refusal, explain_os_error
from ..publish import classes, launch
from .drafts import Drafts, Place
from .parts import heading, hint, labelled, language_choice


def classes_page(here: Path, drafts: Drafts | None = None) -> list[w.Widget]:
    """It needs no session, because it is also shown where there is no class or a damaged one."""
    here, message = here.resolve(), w.HTML()
    folders = sorted(classes.known(), key=lambda folder: folder.name.casefold())
    name = named(w.Text(placeholder=tr("zum Beispiel 2b"), layout={"width": "330px"}), tr("Name der Klasse"))
    sources = {tr("wie im Kurs"): None, tr("wie in {name}, mit deinen Änderungen", name=here.name): here}
    lessons = named(w.Dropdown(options=list(sources.items()), index=0, layout={"width": "330px"}), tr("Lektionen"))
    language = language_choice()
    if drafts:
        drafts.keep(language, Place(tr("Sprache")))
        drafts.keep(name, Place(tr("Name der Klasse")))
        drafts.keep(lessons, Place(tr("Lektionen der Klasse")))

    def create() -> Path:
        checked = classes.checked(name.value)  # so that a refusal is in the desk's language
        with speaking(language.value):
            folder = classes.create(checked, lessons.value)
        if drafts:
            drafts.forget(name, language, lessons)
        return folder

    def go_to(find: Callable[[], Path]) -> None:
        try:
            launch.ask_for(folder := find(), here)
        except Refusal as refusal:
            message.value = box("bad", tr("Das geht so nicht."), str(refusal))
        except OSError as error:
            message.value = box("bad", explain_os_error(error))
        else:  # autorun.html watches for this class
            opening = box("open", tr("{name} wird geöffnet …", name=folder.name))
            message.value = f'<div class="mm-switching">{opening}</div>'

    def entry(folder: Path) -> w.HBox:
        opener = button(folder.name, partial(go_to, lambda: folder))
        opener.disabled, opener.layout.min_width = folder == here, "226px"
        return row([opener, hint(tr("Jetzt offen: {folder}", folder=folder) if folder == here else str(folder))])

    new = [
        labelled(tr("Name der Klasse"), name),
        labelled(
            tr("Sprache"), language, hint(tr("für Lektionen, Pult und Berichte. Sie lässt sich später nicht ändern."))
        ),
        *([labelled(tr("Lektionen, Punkte und Tests"), lessons)] if (here / "solutions").is_dir() else []),
        labelled("", button(tr("Klasse anlegen"), partial(go_to, create), "primary")),
        message,
        hint(tr("Jede neue Klasse bekommt ihren eigenen Ordner in «{folder}».", folder=classes.home())),
    ]
    if not folders:
        return [heading(tr("Willkommen! Wie heisst deine Klasse?")), *new]
    return [heading(tr("Klasse öffnen")), *map(entry, folders), heading(tr("Neue Klasse")), *new]
