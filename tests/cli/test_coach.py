import json
import re
from dataclasses import replace

import pytest
from support import ROOT
from support.histories import HAND, RAKED
from support.site_writers import played, written

from sevenstud import history
from sevenstud.cli.console.advice import show_totals
from sevenstud.cli.console.terminal import console
from sevenstud.history.judge import moves_in
from sevenstud.rules import Limit
from sevenstud.study.coach.advice import Graded
from sevenstud.study.coach.totals import Totals
from sevenstud.study.library import grades
from sevenstud.study.library.database import opened
from sevenstud.study.library.schema import FILE_NAME

SHORT = written("pokerstars", played(None, "fold"), names=("Ann", "Bo"))
FIELDS = {"file", "hand", "street", "move", "values", "mix", "equity", "loss", "error", "grade"}


def test_the_library_is_judged_once_and_json_has_a_line_for_each_decision(sevenstud, tmp_path):
    (tmp_path / "hand.txt").write_text(RAKED, "utf-8")
    sevenstud("import", "hand.txt", "--data=data")
    first = sevenstud("coach", "--data=data").stdout
    assert first.count("(solved)\n") == 2 and first.count("(estimate)\n") == 3
    assert "Seventh street" in first and sevenstud("coach", "--data=data").stdout == first

    replay = history.replay(next(history.read(tmp_path / "hand.txt")))
    with opened(tmp_path / "data" / FILE_NAME) as db:  # The page reads the same grades.
        (((hand, seat), moves),) = grades.all_grades(db).items()
        made = [
            (n, m.street, m.kind) for n, (_, m) in enumerate(moves_in(replay)) if m.seat == seat
        ]
        assert [move[:3] for move in moves] == made
        coaching = grades.judge_once(db, hand, seat, replay)
        one = coaching.judgements[0]
        coaching.judgements[0] = replace(one, advice=replace(one.advice, equity=0.125))
        grades.keep(db, hand, seat, grades.StoredAnswer(coaching))

    lines = list(map(json.loads, sevenstud("coach", "--data=data", "--json").stdout.splitlines()))
    assert (lines[0]["file"], lines[0]["equity"]) == ("hand.txt", 0.125)
    assert [line["street"] for line in lines] == [3, 4, 5, 6, 7]
    assert [line["solved"] for line in lines] == [False, False, False, True, True]
    assert [line["move"] for line in lines[1:4]] == ["raise to 1.00", "raise to 2.00", "check"]
    for line in lines:
        assert line.keys() >= FIELDS and sum(line["mix"].values()) == pytest.approx(1)
        gaps = {move: max(line["values"].values()) - each for move, each in line["values"].items()}
        gap = gaps[line["move"]]
        assert line["loss"] == (pytest.approx(gap) if gap >= line["tolerance"] else 0)
        assert gaps[line["best"]] < line["tolerance"]


@pytest.mark.slow
def test_one_input_has_one_answer(sevenstud, tmp_path):
    (tmp_path / "hand.txt").write_text(RAKED, "utf-8")
    (tmp_path / "saved.txt").write_text(RAKED, "utf-16", newline="\r\n")
    sevenstud("coach", "hand.txt")  # The run that compiles may differ in the last digits.
    printed = sevenstud("coach", "hand.txt", "--player", "Ann", "--json").stdout
    again = sevenstud("coach", "saved.txt", "--player", "ann", "--json", afresh=True).stdout
    assert printed and again.replace("saved.txt", "hand.txt") == printed


@pytest.mark.slow
def test_the_number_of_jobs_changes_nothing(sevenstud, tmp_path):
    hands = [SHORT.replace("Hand #", f"Hand #{number}") for number in range(1, 8)]
    (tmp_path / "hands.txt").write_text("\n\n".join([RAKED, *hands]), "utf-8")
    one, two = [sevenstud("coach", "hands.txt", "--player=Ann", f"--jobs={n}") for n in (1, 2)]
    assert one.stdout == two.stdout and "8 hands of fixed limit" in one.stdout


def test_hands_that_cannot_be_judged_say_why_and_the_rest_go_on(sevenstud, tmp_path):
    hidden = HAND.replace("'Noa'", "'Ann'") + "venue = 'PokerStars'\n"
    disputed = RAKED.replace("Ann collected", "Bob collected").replace("0001:", "0002:")
    for name, text in {"a.phh": hidden, "b.txt": disputed, "c.txt": SHORT}.items():
        (tmp_path / name).write_text(text, "utf-8")
    done = sevenstud("coach", ".", "--player", "Ann", status=1)
    assert "not judged. This player's hole cards are not known." in done.stderr
    assert "b.txt" in done.stderr and "disputed" in done.stderr
    assert "Third street" in done.stdout and "1 hand of fixed limit" in done.stdout
    assert "no proof" in done.stdout


def test_the_manuals_shortest_file_gets_advice_on_the_move_that_is_not_yet_made(
    sevenstud, tmp_path
):
    manual = (ROOT / "docs" / "players" / "coach.md").read_text("utf-8")
    (tmp_path / "hand.phh").write_text(
        re.search(r"```toml\n(.+?)```", manual, re.DOTALL)[1], "utf-8"
    )
    assert "Third street" in (shown := sevenstud("coach", "hand.phh").stdout)
    assert "The coach suggests: Raise to 40" in shown and "per 100" not in shown
    line = json.loads(sevenstud("coach", "hand.phh", "--json").stdout)
    assert [line[name] for name in ("move", "loss", "grade")] == [None] * 3
    assert line["best"] == "raise to 40" and line["why"]


def test_an_unknown_player_is_refused_with_the_names_that_there_are(sevenstud, tmp_path):
    (tmp_path / "hand.txt").write_text(RAKED, "utf-8")
    for typed in ("Anne", "nn"):
        refusal = sevenstud("coach", "hand.txt", "--player", typed, status=1).stderr
        assert "Did you mean Ann?" in refusal


def test_a_hint_at_the_prompt_makes_no_move(sevenstud):
    shown = sevenstud("play", "--bots", "caller", "--seed", "1", typed="hint\nquit\n").stdout
    _, after = shown.split("The coach suggests: ")
    assert "Value in big bets" in after and "no proof" in after
    assert "You fold" not in after and "You call" not in after


@pytest.mark.parametrize(
    ("losses", "has_interval"), [([1, 1], False), ([1, 2] * 14, False), ([1, 2] * 15, True)]
)
def test_the_loss_has_an_interval_only_over_enough_hands(capsys, losses, has_interval):
    totals = Totals(Limit.FIXED_LIMIT)
    for loss in losses:
        totals.add("a hand", [Graded(0, 7, "call", loss, "blunder")])
    show_totals(console, totals)
    told = capsys.readouterr().out
    assert ("95%" in told, "too few hands" in told) == (has_interval, not has_interval)


def test_a_player_can_be_named_in_a_hand_that_is_not_verified(sevenstud):
    hand = ROOT / "examples" / "seventh-street.phh"
    assert "1 unverified" in sevenstud("stats", hand, "--player=Ada").stderr
    assert '"best"' in sevenstud("coach", hand, "--player=Ada", "--json").stdout
