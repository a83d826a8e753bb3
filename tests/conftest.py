import os
import shutil

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Tests give their servers a home folder of their own. Each would build the sandbox again, which takes a minute.
os.environ.setdefault("XDG_CACHE_HOME", str(user_cache_path()))


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would leave the few long browser tests for last, with a core idle


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "in_firefox"} & set(item.fixturenames):
            item.add_marker("browser")


def need(program, what):
    """Skip without it, except in CI, where a skipped test would go unnoticed."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return program


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = need(next(filter(None, map(shutil.which, names)), None), "Chromium (or set CHROMIUM to its path)")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        chromium = playwright.chromium.launch(executable_path=path, args=quiet)
        yield chromium
        chromium.close()


def shorten_the_big_checks(monkeypatch):
    monkeypatch.setattr("autograder.hidden.pairs.BUDGET", 1)
    monkeypatch.setattr("mastermind_kurs.checks.played_program.SEEDS", 1000)


@pytest.fixture(scope="module")
def fewer_pairs_throughout():
    with pytest.MonkeyPatch.context() as monkeypatch:
        shorten_the_big_checks(monkeypatch)
        yield


@pytest.fixture
def fewer_pairs(monkeypatch):
    """For tests that grade many scorers. A sweep of all pairs takes seconds each time, and has its own tests."""
    shorten_the_big_checks(monkeypatch)


@pytest.fixture
def shared_cache(tmp_path_factory, monkeypatch):
    """Tests of the record grade the same few answers in many folders."""
    from autograder.grading import batch, grade

    cache = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setattr(batch, "grade", lambda task, work, _: grade(task, work, cache))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static site, built once for all of xdist's workers."""
    from autograder.publish.site import build_site

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        if not (built := shared / "www" / "kurs").exists():
            build_site(built)
    return built


@pytest.fixture(scope="module", params=["lab", "site"])
def url(request, tmp_path_factory):
    """The pupils' page, in both of its places."""
    from jupyter import TOKEN, hosted, server

    if request.param == "site":
        with hosted(request.getfixturevalue("site")) as address:
            yield address
    else:
        with server("lab", tmp_path_factory.mktemp("Meine Übungen")) as address:
            yield f"{address}/?token={TOKEN}"
