"""Says why the course could not be set up."""

import re
import shutil
from pathlib import Path

from mastermind_kurs.language import Phrase, tr

from . import pythons

_FULL = Phrase("Die Festplatte ist voll. Der Kurs braucht etwa 1 GB in «{folder}». Schaffe Platz und starte nochmals.")
_ASK = Phrase(
    "Versuche es in einem anderen Netz, etwa zu Hause oder über dein Handy, oder frage die Informatik deiner Schule."
)
_X64 = Phrase(
    "Installiere von python.org zusätzlich den «Windows installer (64-bit)», nicht «ARM64», und starte nochmals. "
    "Er läuft auch auf ARM-Computern. Dein bisheriges Python kann bleiben."
)
_NEARLY_FULL = 50 * 2**20  # bytes; less than the smallest step of the installation may need

# The first that matches counts. Faults of this computer come first: pip also reports a download that it then repeated
# with success. Windows translates its messages, so they are known by their numbers.
_CAUSES = {
    r"\[Errno 28\]|\[WinError (39|112|1295)\]|Dis[ck] quota exceeded": _FULL,
    r"Long Path support|\[WinError 206\]|File name too long": Phrase(
        "Der Pfad «{folder}» ist zu lang für die Dateien, die dort hinein müssen. Unter Windows kann die "
        "Informatik deiner Schule lange Pfade erlauben («LongPathsEnabled»)."
    ),
    r"\[WinError (225|1260|4551)\]": Phrase(
        "Eine Richtlinie oder der Virenschutz verbietet es, Programme in «{folder}» zu starten. Bitte die "
        "Informatik deiner Schule, diesen Ordner freizugeben."
    ),
    r"\[WinError 32\]": Phrase(
        "Ein anderes Programm hält eine Datei in «{folder}» offen. Schliesse alle Fenster des Kurses und starte "
        "nochmals."
    ),
    # A firewall's refusal has the same numbers, but follows "connection: ".
    r"(?<!connection: )\[(Errno (1|13|30)|WinError 5)\]": Phrase(
        "Dir fehlt eine Berechtigung. Du musst den Ordner des Kurses lesen und in «{folder}» schreiben dürfen. "
        "Kopiere den Kurs in einen eigenen Ordner oder frage die Informatik deiner Schule."
    ),
    r"ensurepip is not|No module named '?(venv|ensurepip)": Phrase(
        "Python kann keine Umgebung anlegen. Unter Debian und Ubuntu hilft: sudo apt install python3-venv"
    ),
    r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError|confirming the ssl certificate": Phrase(
        "Das Zertifikat des Servers wird nicht anerkannt. Meist liegt das an einem Filter im Schulnetz oder an "
        "einem falschen Datum auf dem Computer. {other_network}"
    ),
    r"ProxyError|Tunnel connection failed|Proxy Authentication": Phrase(
        "Der Proxy dieses Netzes antwortet nicht oder verlangt eine Anmeldung. {other_network}"
    ),
    r"NewConnectionError|NameResolutionError|connection broken|TimeoutError|IncompleteRead|Connection aborted": Phrase(
        "Es gibt keine Verbindung zum Internet, oder sie bricht ab. Prüfe sie und starte nochmals."
    ),
    # pip says nothing more when a filter or a login page answers in place of the server.
    # It says the same of a package without a wheel. But it asks for hatchling first, which runs everywhere.
    r"requirement hatchling \(from versions: none|HTTP error 40[13]": Phrase(
        "Der Server liefert die Pakete nicht. Vielleicht sperrt ihn das Netz, oder es verlangt eine Anmeldung. "
        "{other_network}"
    ),
    r"No matching distribution found for (?P<package>[\w.-]+)": Phrase(
        "Das Paket «{package}» gibt es für dieses Python auf diesem Computer nicht fertig. {other_python}"
    ),
    r"ResolutionImpossible|resolution-too-deep|ResolutionTooDeep|requires a different Python": Phrase(
        "Für dieses Python gibt es auf diesem Computer nicht alle Pakete fertig. {other_python}"
    ),
}
_TOO_NEW = Phrase(
    "Vermutlich ist das Python zu neu oder das Betriebssystem zu alt. Installiere von python.org die vorletzte "
    "Version (64 Bit), entferne die andere, lösche «{folder}» und starte nochmals."
)
_UNKNOWN = Phrase("Die Ursache steht in der Meldung oben. Zeige sie der Informatik deiner Schule.")


def _is_nearly_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _NEARLY_FULL
    except OSError:
        return False


def explain(output: str, folder: Path, platform: str = "") -> str:
    """`output` is what pip, venv or the system said while the environment in `folder` was being made."""
    cause = _FULL if _is_nearly_full(folder) else _UNKNOWN  # venv keeps quiet about why its last step failed
    fields = {
        "folder": str(folder),
        "other_network": str(_ASK),
        "other_python": str(_X64) if platform == pythons.ARM else _TOO_NEW.format(folder=folder),
    }
    for pattern, text in _CAUSES.items():
        if match := re.search(pattern, output):
            cause, fields = text, fields | match.groupdict()
            break
    return "\n".join([output.strip(), "", tr("Die Installation ist gescheitert."), cause.format(**fields)])


def wrong_python(platform: str) -> str:
    kind = "ARM64" if platform == pythons.ARM else tr("32 Bit")
    fault = tr("Dieses Python ist für {kind} gebaut. Dafür gibt es nicht alle Pakete, die der Kurs braucht.", kind=kind)
    return f"{fault}\n{_X64}"


def course_too_deep(course: Path) -> str:
    return tr(
        "Der Pfad «{course}» ist für Windows zu lang. Entpacke den Kurs weiter oben, etwa direkt in deinem "
        "Benutzerordner, und starte dort.",
        course=course,
    )
