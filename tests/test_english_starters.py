"""The English pack, the starters, and the scripts of the pupils' page."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from classroom import ROOT, put
from english import german_in
from term import Teacher
from written import assert_nothing_secret

from autograder.publish import catalogue, pack
from autograder.publish.lab import pupil_page
from bootstrap import environment, run
from mastermind_kurs import language
from mastermind_kurs.language import languages, speaking

STARTER = "mastermind_kurs/starter"
with_bash = pytest.mark.skipif(sys.platform == "win32", reason="needs bash")


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    with speaking("en"):
        pack.write_pack(out := tmp_path_factory.mktemp("pack") / "course.zip")
    with zipfile.ZipFile(out) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def said(*command, **variables):
    variables = os.environ | {"PYTHONUTF8": "1"} | variables
    done = subprocess.run(command, env=variables, input="\n", capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def test_the_pack_has_english_lessons_and_only_the_pupils_catalogue(packed):
    assert {name for name in packed if "/" not in name and "ipynb" not in name} == {
        "README.txt", "Start-course.bat", "Start-course.command", "kurs.json"
    }  # fmt: skip
    assert b"self_check(" in packed["aufgabe1/04_rot_weiss.ipynb"]
    assert [name for name in packed if name.endswith((".mo", ".po"))] == ["mastermind_kurs/locale/en.mo"]
    assert packed["mastermind_kurs/locale/en.mo"] == (ROOT / "mastermind_kurs/locale/en.mo").read_bytes()
    assert_nothing_secret(packed)


def test_the_packs_scripts_say_nothing_in_german(packed):
    scripts = [data.decode() for name, data in packed.items() if name.endswith((".bat", ".command", ".sh", "start.py"))]
    assert len(scripts) == 5
    for text in [*scripts, packed["README.txt"].decode("utf-8-sig")]:
        assert german_in(text.replace("<", " ")) == [] and "[en]" not in text


@pytest.mark.parametrize("spoken", languages())
def test_the_packs_starter_can_be_read_by_cmd_and_an_old_python(spoken):
    with speaking(spoken):
        files = pack.starter_files()
    ast.parse(files[f"{STARTER}/start.py"].decode("ascii"), feature_version=(3, 4))
    for data in (data for name, data in files.items() if name.endswith(".bat")):
        assert data.isascii() and data.count(b"\n") == data.count(b"\r\n") and b"[en]" not in data


@pytest.mark.parametrize(("spoken", "wanted"), [("de", ["jupyterlab-language-pack-de-DE>=4.4"]), ("en", [])])
def test_the_pack_installs_its_own_language_pack(spoken, wanted):
    with speaking(spoken):
        project = tomllib.loads(pack.starter_files()[f"{STARTER}/pyproject.toml"].decode())["project"]
    assert project["dependencies"][3:] == wanted


def test_the_pack_speaks_english_before_and_after_the_installation(packed, tmp_path):
    put(tmp_path, packed | {"random.py": "raise SystemExit('shadowed')", f"{STARTER}/.venv": "", ".jupyter": ""})
    (tmp_path / STARTER / "pyproject.toml").unlink()  # so that nothing gets installed
    before = said(sys.executable, "-I", "-S", "-Xutf8", tmp_path / STARTER / "start.py")
    assert "The installation failed." in before
    after = said(sys.executable, "-P", "-S", "-m", "mastermind_lab", "lab", PYTHONPATH=str(tmp_path / STARTER))
    assert after.startswith("Nothing can be saved in")


def test_the_whole_pack_as_a_hand_in_is_no_problem(packed, tmp_path):
    files = {f"anna/{name}": data for name, data in packed.items()}
    lesson = "aufgabe1/02_geheimcode.ipynb"
    teacher = Teacher(tmp_path)
    solved = {f"anna/{lesson}": (ROOT / "translations/en/solutions" / lesson).read_bytes()}
    assert teacher.grade(files | solved) == {"anna": "3/3"}
    assert teacher.results()["problems"] == []


@pytest.mark.parametrize(
    ("arguments", "variable", "passed_on", "extras", "spoken"),
    [
        ("", "", "lab", "", "de"),
        ("", "en", "lab", "", "en"),
        ("--language en", "", "lab --language en", "", "en"),
        ("teach --language=en", "", "teach --language=en", "", "en"),
        ("--language de site", "en", "--language de site", "[site]", "de"),
        ("--language xx", "", "lab --language xx", "", "de"),
        ("--language", "", "lab --language", "", "de"),
        ("--help", "", "--help", "", "de"),
    ],
)
def test_start_py_speaks_the_language_before_installing(monkeypatch, arguments, variable, passed_on, extras, spoken):
    seen = []
    monkeypatch.setenv("MASTERMIND_LANGUAGE", variable)
    monkeypatch.setattr(language, "_of_the_process", "de")
    monkeypatch.setattr(environment, "ready", lambda _, extras: seen.extend([extras, language.language()]))
    monkeypatch.setattr(subprocess, "Popen", lambda command: sys.exit(seen.append(" ".join(command[4:]))))
    with pytest.raises(SystemExit):
        run.main(arguments.split())
    assert seen == [extras, spoken, passed_on]


@with_bash
@pytest.mark.parametrize(("starter", "command"), [("Start-course", "lab"), ("Start-desk", "teach")])
def test_the_english_starters_pass_the_language_on(tmp_path, starter, command):
    script = shutil.copy(ROOT / f"{starter}.command", tmp_path)
    assert said(script).startswith("The rest of the course is missing")
    put(tmp_path, {"bootstrap/start.sh": 'echo "$MASTERMIND_LANGUAGE" "$@"'})
    assert said(script, "--help") == f"en {command} --help\n"
    batch = (ROOT / f"{starter}.bat").read_bytes()
    assert batch.isascii() and batch.count(b"\n") == batch.count(b"\r\n") and f"start.bat {command} ".encode() in batch


@pytest.mark.parametrize("folder", ["lab", "site"])
def test_every_text_of_a_script_is_translated(folder):
    """Babel finds texts in more shapes than `translated` does, and neither finds one that is not marked."""
    with speaking("en"):
        scripts = pupil_page.scripts(place := ROOT / "autograder/publish" / folder)
        for name, script in scripts.items():
            for context, german in catalogue.entries_of(place / name):
                assert f'"{language.tr_as(context, german) if context else language.tr(german)}"' in script
    texts = re.findall(r'["`](.*?)["`]', re.sub(r"(?m)(^| )// .*", "", "".join(scripts.values())))
    assert german_in(" ".join(text for text in texts if " " in text).replace("<", " ")) == []
