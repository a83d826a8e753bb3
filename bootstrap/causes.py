"""Says in German why the course could not be set up."""

import re
import shutil
from pathlib import Path

_FULL = "Die Festplatte ist voll. Der Kurs braucht etwa 1 GB in «{folder}». Schaffe Platz und starte nochmals."
_ASK = "Versuche es in einem anderen Netz, etwa zu Hause oder über dein Handy, oder frage die Informatik deiner Schule."
_NEARLY_FULL = 50 * 2**20  # bytes; less than the smallest step of the installation may need

# The first that matches counts. Faults of this computer come first: pip also reports a download that it then repeated
# with success. Windows translates its messages, so they are known by their numbers.
_CAUSES = {
    r"\[Errno 28\]|\[WinError (39|112|1295)\]|Dis[ck] quota exceeded": _FULL,
    r"Long Path support|\[WinError 206\]|File name too long": (
        "Der Pfad «{folder}» ist zu lang für die Dateien, die dort hinein müssen. "
        "Unter Windows kann die Informatik deiner Schule lange Pfade erlauben («LongPathsEnabled»)."
    ),
    r"\[WinError (225|1260|4551)\]": (
        "Eine Richtlinie oder der Virenschutz verbietet es, Programme in «{folder}» zu starten. "
        "Bitte die Informatik deiner Schule, diesen Ordner freizugeben."
    ),
    r"\[WinError 32\]": (
        "Ein anderes Programm hält eine Datei in «{folder}» offen. "
        "Schliesse alle Fenster des Kurses und starte nochmals."
    ),
    # A firewall's refusal has the same numbers, but follows "connection: ".
    r"(?<!connection: )\[(Errno (1|13|30)|WinError 5)\]": (
        "Dir fehlt eine Berechtigung. Du musst den Ordner des Kurses lesen und in «{folder}» schreiben dürfen. "
        "Kopiere den Kurs in einen eigenen Ordner oder frage die Informatik deiner Schule."
    ),
    r"ensurepip is not|No module named '?(venv|ensurepip)": (
        "Python kann keine Umgebung anlegen. Unter Debian und Ubuntu hilft: sudo apt install python3-venv"
    ),
    r"Failed building wheel|Failed to build installable|Microsoft Visual C\+\+|requires a different Python": (
        "Für dieses Python gibt es nicht alle Pakete fertig; vermutlich ist es zu neu. "
        "Installiere von python.org die vorletzte Version (64 Bit), entferne die andere, "
        "lösche «{folder}» und starte nochmals."
    ),
    r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError|confirming the ssl certificate": (
        "Das Zertifikat des Servers wird nicht anerkannt. Meist liegt das an einem Filter im Schulnetz "
        f"oder an einem falschen Datum auf dem Computer. {_ASK}"
    ),
    r"ProxyError|Tunnel connection failed|Proxy Authentication": (
        f"Der Proxy dieses Netzes antwortet nicht oder verlangt eine Anmeldung. {_ASK}"
    ),
    r"NewConnectionError|NameResolutionError|connection broken|TimeoutError|IncompleteRead|Connection aborted": (
        "Es gibt keine Verbindung zum Internet, oder sie bricht ab. Prüfe sie und starte nochmals."
    ),
    # pip says nothing more when a filter or a login page answers in place of the server.
    r"from versions: none|HTTP error 40[13]": (
        f"Der Server liefert die Pakete nicht. Vielleicht sperrt ihn das Netz, oder es verlangt eine Anmeldung. {_ASK}"
    ),
}
_UNKNOWN = "Die Ursache steht in der Meldung oben. Zeige sie der Informatik deiner Schule."


def _is_nearly_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _NEARLY_FULL
    except OSError:
        return False


def explain(output: str, folder: Path) -> str:
    """`output` is what pip, venv or the system said while the environment in `folder` was being made."""
    otherwise = _FULL if _is_nearly_full(folder) else _UNKNOWN  # venv keeps quiet about why its last step failed
    cause = next((text for pattern, text in _CAUSES.items() if re.search(pattern, output)), otherwise)
    return f"{output.strip()}\n\nDie Installation ist gescheitert.\n{cause.format(folder=folder)}"


def course_too_deep(course: Path) -> str:
    return (
        f"Der Pfad «{course}» ist für Windows zu lang. "
        "Entpacke den Kurs weiter oben, etwa direkt in deinem Benutzerordner, und starte dort."
    )
