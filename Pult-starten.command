#!/bin/bash
# Opens the desk, for teachers, by double click on macOS.
if ! cd "$(dirname "$0")" || ! ls >/dev/null; then
  echo "Das Terminal darf diesen Ordner nicht lesen. Erlaube es in den Systemeinstellungen unter «Datenschutz & Sicherheit»."
elif [ ! -f bootstrap/start.sh ]; then
  echo "Neben dieser Datei fehlt der Rest des Kurses. Entpacke die ZIP-Datei ganz und starte im entpackten Ordner."
elif "$BASH" bootstrap/start.sh teach "$@"; then
  exit 0
fi
echo
echo "Drücke zum Schliessen die Eingabetaste."
read -r
exit 1
