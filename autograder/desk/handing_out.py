"""The class's lessons for its pupils."""

import ipywidgets as w

from mastermind_kurs.language import language, speaking, tr
from mastermind_kurs.views.frame import button, row

from ..publish.build import build
from ..publish.pack import write_pack
from ..publish.site import build_site
from .parts import heading, hint, language_choice
from .report_files import link
from .session import Session

PACK, SITE = "kurs{}.zip", "webseite{}"


def course_page(session: Session) -> list[w.Widget]:
    """`write_pack` and `build_site` take the lessons from the current folder, which is the class's."""
    edition = session.in_form(language_choice(), tr("Sprache der Lektionen"))

    def name_of(template: str) -> str:
        """A bilingual class needs both editions side by side."""
        return template.format("" if edition.value == language() else f"_{edition.value}")

    def pack() -> None:
        with session.explained():
            session.say("open", tr("Die Lektionen werden gepackt …"))
            build(session.folder)
            name = name_of(PACK)
            with speaking(edition.value):
                write_pack(session.folder / name)
            download = link(name, tr("{file} herunterladen", file=name))
            session.say("good", tr("Die ZIP-Datei ist bereit."), html=f"<p>{download}</p>")

    def site() -> None:
        with session.explained():
            session.say("open", tr("Die Lektionen werden vorbereitet …"))
            build(session.folder)
            folder = session.folder / name_of(SITE)
            with speaking(edition.value):
                build_site(folder, lambda step: session.say("open", step))
            session.say(
                "good",
                tr("Die Webseite ist bereit."),
                tr("Lade «{folder}» auf einen Webspace mit https.", folder=folder),
                tr("Wie das geht, steht im Leitfaden unter «Verteilen»."),
            )

    for_computers = hint(tr("für eigene Computer mit Python, für JupyterHub oder VS Code"))
    return [
        heading(tr("Lektionen verteilen")),
        hint(tr("Mit allem, was du im Ordner «solutions» geändert hast, aber ohne Lösungen und versteckte Tests.")),
        row([edition, hint(tr("Eine zweisprachige Klasse darf in beiden Sprachen abgeben."))]),
        row([button(tr("ZIP-Datei erstellen"), pack), for_computers]),
        row([button(tr("Webseite erstellen"), site), hint(tr("für Klassen, die nur einen Browser haben"))]),
    ]
