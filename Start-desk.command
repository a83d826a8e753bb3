#!/bin/bash
# Opens the desk in English, for teachers, by double click on macOS.
if ! cd "$(dirname "$0")" || [ ! -r bootstrap/start.sh ]; then
  echo "The rest of the course is missing, or Terminal may not read this folder."
  echo "Extract the whole zip file, or allow access in System Settings under “Privacy & Security”."
elif MASTERMIND_LANGUAGE=en "$BASH" bootstrap/start.sh teach "$@"; then
  exit 0
fi
echo "Press Enter to close."
read -r
exit 1
