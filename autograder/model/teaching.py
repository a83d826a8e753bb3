"""The files for teaching that a class's folder may hold."""

from mastermind_kurs.language import Phrase

GRID, STATUS, OPENER = "stand.html", "stand.json", "einstieg.html"
PERIODS, MODELS = "stunden.html", "musterloesungen.html"
STATUS_FILES = GRID, STATUS, OPENER  # these hold names or pupils' code
TITLES = {
    GRID: Phrase("Stand der Klasse"),
    OPENER: Phrase("Einstieg für den Beamer"),
    PERIODS: Phrase("Eine Seite für jede Stunde"),
    MODELS: Phrase("Musterlösungen, Schritt für Schritt"),
}
