"""Progress shows for long work only, on standard error only, and in the form that suits the stream."""

import io
import logging
import re
import sys
import time

import pytest

import domainsim
from domainsim import progress
from domainsim.io.tokenizers import TOKENIZERS


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.delenv(progress.SWITCH, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "DELAY", 0.01)


@pytest.fixture
def stderr(monkeypatch):
    def replace(kind):
        monkeypatch.setattr(sys, "stderr", stream := kind())
        return stream

    return replace


def wait_for(text, stream):
    deadline = time.monotonic() + 30
    while text not in stream.getvalue():
        assert time.monotonic() < deadline, stream.getvalue()
        time.sleep(0.005)


def on_screen(stream):
    """The lines that a terminal would be left with."""
    lines = []
    for line in stream.getvalue().split("\n"):
        shown = ""
        for drawing in line.split("\r"):
            shown = drawing + shown[len(drawing) :]
        lines.append(shown.rstrip())
    return lines


@pytest.fixture
def slow_text(tmp_path, monkeypatch):
    """A file that is read only once progress has been shown."""

    def tokenizer(text):
        wait_for("slow.txt: ", sys.stderr)
        yield text, text.split()

    monkeypatch.setitem(TOKENIZERS, "whitespace", tokenizer)
    (tmp_path / "slow.txt").write_text("the fog lifts .")
    monkeypatch.chdir(tmp_path)
    return "slow.txt"


def test_a_log_gets_plain_lines_with_the_share_that_is_done(stderr):
    stream = stderr(io.StringIO)
    with progress.shown("Running", also_as_lines=True):
        for step in progress.steps(range(4), "Counting \x1b[2J"):
            if step == 3:
                wait_for("75%", stream)
    last = stream.getvalue().splitlines()[-1]
    assert re.fullmatch(r"Counting \\u001b\[2J: 75%, \d:\d\d so far, \d:\d\d to go", last)
    assert "\r" not in stream.getvalue()


@pytest.mark.parametrize("kind", [Terminal, Notebook])
def test_a_function_draws_a_bar_where_someone_watches_and_erases_it(stderr, slow_text, kind):
    stream = stderr(kind)
    assert domainsim.read_corpus(slow_text).n_tokens == 4
    assert "\rReading slow.txt: " in stream.getvalue()
    assert on_screen(stream) == [""]


@pytest.mark.parametrize(
    ("kind", "delay", "switch"), [(io.StringIO, 0.01, "1"), (Terminal, 60, "1"), (Terminal, 0.01, "0")]
)
def test_nothing_shows_in_a_script_for_short_work_or_if_switched_off(
    stderr, monkeypatch, kind, delay, switch
):
    stream = stderr(kind)
    monkeypatch.setattr(progress, "DELAY", delay)
    monkeypatch.setenv(progress.SWITCH, switch)
    with progress.shown("Running"):
        time.sleep(0.2)
    assert not stream.getvalue()


@pytest.mark.parametrize("kind", [Terminal, io.StringIO])
def test_a_command_keeps_progress_apart_from_its_messages_and_results(command, stderr, slow_text, kind):
    stream = stderr(kind)
    status, output, _ = command("convert", slow_text, "--to", "text")
    logging.getLogger("domainsim").setLevel(logging.NOTSET)
    assert (status, output) == (0, "the fog lifts .\n")
    assert "Reading slow.txt: " in stream.getvalue()
    assert any(line.startswith("slow.txt: read as tokenised") for line in on_screen(stream))


def test_a_failure_leaves_no_bar_behind(stderr):
    stream = stderr(Terminal)

    def fail():
        with progress.shown("Running"), progress.task("Counting", 2) as task:
            task.update(1)
            wait_for(" 50%|", stream)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert on_screen(stream) == [""]
