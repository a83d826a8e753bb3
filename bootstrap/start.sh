# shellcheck shell=bash
# Runs start.py, in the folder above, with the first Python that is new enough. macOS has bash 3.2.
cd "$(dirname "$0")/.." || exit 1

# Apple puts a stand-in for python3 beside xcode-select. Without the developer tools, it only offers to install them.
is_stand_in() {
  local tool="${1%/*}/xcode-select"
  [ -x "$tool" ] && ! "$tool" -p >/dev/null 2>&1
}

candidates() {
  type -ap python3 python
  # python.org's installer adds this to PATH only for some shells.
  echo /Library/Frameworks/Python.framework/Versions/Current/bin/python3
}

chosen=""
while IFS= read -r python; do
  is_stand_in "$python" && continue
  "$python" -c 'import sys; sys.exit(42 if sys.version_info >= (3, 11) else 43)' </dev/null >/dev/null 2>&1
  case $? in
    42) chosen=$python; break ;;
    43) chosen=${chosen:-$python} ;;  # start.py itself says that it is too old
  esac
done < <(candidates)

if [ -z "$chosen" ]; then
  echo "Auf diesem Computer fehlt Python. Der Kurs braucht Python 3.11 oder neuer."
  echo "Installiere es von python.org und starte nochmals."
  echo "[en] Python is missing. Install Python 3.11 or newer from python.org and start again."
  exit 1
fi
exec "$chosen" start.py "$@"
