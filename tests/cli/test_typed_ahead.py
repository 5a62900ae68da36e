"""At a real terminal, what was typed before a question does not answer it."""

import os
import re
import select
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
IGNORED = "What you typed before this question is ignored."


class Terminal:
    def __init__(self, screen):
        self.screen = screen

    def type(self, keys):
        os.write(self.screen, keys.encode())

    def until_asked(self, prompt="\n> "):
        shown = ""
        while not shown.endswith(prompt):
            assert select.select([self.screen], [], [], 60)[0], shown
            shown += os.read(self.screen, 4096).decode(errors="replace")
        return shown


@pytest.fixture
def terminal():
    screen, keyboard = os.openpty()
    command = [sys.executable, "-m", "sevenstud", "play", "--no-limit", "--players=2"]
    command += ["--bots=caller", "--seed=1"]
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), keyboard)
    with subprocess.Popen(command, env=os.environ | {"NO_COLOR": "1"}, **ends) as game:
        try:
            terminal = Terminal(screen)
            terminal.until_asked()
            yield terminal
        finally:
            game.kill()
            os.close(screen)
            os.close(keyboard)


def own_moves(shown):
    return re.findall(r"^  You (?!have).*", shown, re.MULTILINE)


def test_a_line_typed_ahead_is_not_the_next_move(terminal):
    for ahead in ("a\n", "f\n", "c\nc\nc\n"):
        terminal.type("c\n" + ahead)
        shown = terminal.until_asked()
        assert IGNORED in shown and len(own_moves(shown)) == 1
    terminal.type("r 40\nq\n")
    assert "40" in own_moves(terminal.until_asked())[0]


def test_a_line_that_is_no_move_or_began_before_the_question_makes_none(terminal):
    for line in ("good river", "that is funny", "I had 300", "[]", "_", "to"):
        terminal.type(f"{line}\n")
        assert own_moves(terminal.until_asked()) == []
    terminal.type("c\nr 1")
    terminal.until_asked()
    terminal.type("50\n")
    shown = terminal.until_asked()
    assert "That line began before the question" in shown and own_moves(shown) == []
