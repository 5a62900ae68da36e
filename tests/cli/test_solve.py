import json

import pytest
from support.histories import RAKED

from sevenstud import StudError
from sevenstud.cli.console.solve_flags import SolveFlags
from sevenstud.solver import ALL_IN

ACTIONS = (
    "d dh p1 As6d2h, d dh p2 ????7c, p2 pb, p1 cbr 20, p2 cc",
    "d dh p1 4h, d dh p2 5d, p1 cbr 20, p2 cc",
    "d dh p1 Kc, d dh p2 9s, p2 cbr 40, p1 cc",
    "d dh p1 Jh, d dh p2 Qd, p2 cbr 40",
)


def razz(streets=4, more=""):
    actions = ", ".join([*ACTIONS[:streets], *filter(None, [more])]).split(", ")
    return (
        "variant = 'FR'\nantes = [5, 5]\nbring_in = 10\nsmall_bet = 20\nbig_bet = 40\n"
        f"starting_stacks = [1000, 1000]\nplayers = ['Ada', '[red]Ben']\nactions = {actions}"
    )


@pytest.fixture
def solved(sevenstud, tmp_path):
    def run(text, *flags, status=0):
        (tmp_path / "hand.phh").write_text(text, "utf-8")
        return sevenstud("solve", "hand.phh", *flags, status=status)

    return run


def test_it_solves_from_where_a_hand_stops(solved):
    printed = solved(razz()).stdout
    assert "Sixth street, pot 210: Ada to act" in printed and "[red]Ben" in printed
    assert "Jack low, drawing to a six" in printed and "Really held: A♠ 6♦" in printed
    assert "Exploitability: 0." in printed and "at most 4 bets" in printed


def test_a_named_street_has_each_decision_that_was_made_on_it(solved):
    answer = json.loads(solved(razz(), "--street", "Sixth", "--json").stdout)
    assert (answer["street"], answer["pot"]) == (6, 170) and answer["exploitability"] <= 0.003
    assert sum(each["value"] for each in answer["players"]) == pytest.approx(170 / 40, abs=1e-4)
    ben, ada = answer["decisions"]
    assert (ben["move"], ben["own"], ada["move"]) == ("raise to 40", None, None)
    assert ada["reach"] == pytest.approx(ben["mix"]["raise to 40"])
    assert (ada["own"]["cards"], ada["own"]["values"]["fold"]) == ("As 6d", 0)
    calls = sum(each["share"] * each["mix"]["call"] for each in ada["classes"])
    assert calls == pytest.approx(ada["mix"]["call"], abs=0.005)


def test_ranges_and_another_line_may_be_given(solved):
    flags = "--range", "ada={LL}", "--range", "[red]Ben=A3", "--then", "Call, bet 40", "--json"
    answer = json.loads(solved(razz(), *flags).stdout)
    assert [each["range"] for each in answer["players"]] == ["{LL}", "A3"]
    assert [(each["street"], each["seat"]) for each in answer["decisions"]] == [
        (6, 0),
        (7, 1),
        (7, 0),
    ]
    assert {each["name"].split()[0] for each in answer["decisions"][1]["classes"]} == {
        "Seven",
        "Eight",
        "Nine",
    }


def test_a_finished_hand_is_solved_from_where_it_can_be(solved):
    answer = json.loads(solved(RAKED, "--json", "--target=5%").stdout)
    assert [each["street"] for each in answer["decisions"]][::3] == [6, 7]


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (razz(2, "d dh p1 Kc, d dh p2 9s"), [], "Cannot solve fifth street"),
        (razz(2, "d dh p1 Kc, d dh p2 9s, p2 cbr 40, p1 f"), [], "ended on fifth street"),
        (razz(3, "d dh p1 Jh, d dh p2 ??, p2 cbr 40"), [], "up card"),
        (razz(more="p2 cc"), [], "The hand is disputed"),
        (razz(), ["--street=7"], "a decision on seventh street. The record stops"),
        (razz(), ["--range=Noa=AA"], "The two players are 'Ada' and"),
        (razz(), ["--range=Ada=2h2s"], "who shows 2h 4h Kc Jh has an empty range"),
        (razz(), ["--then=check"], "start from Ada's turn on sixth street"),
        (razz(), ["--then=fold, call"], "The betting is over"),
        (razz(), ["--hand=7"], "no hand with the number '7'"),
    ],
)
def test_what_cannot_be_solved_says_why(solved, text, flags, words):
    done = solved(text, *flags, status=1)
    assert words in done.stderr and not done.stdout


def read(street=None, ranges=(), sizes=None, target="0.3%"):
    return SolveFlags.read(street, None, ranges, None, sizes, None, target, None)


@pytest.mark.parametrize(
    "typed", ["0.5,1,all-in", "50% 100 % All In", "1/2; pot; allin", ".5, 1.0, all"]
)
def test_sizes_are_read_as_people_type_them(typed):
    assert read(sizes=typed).sizes == [0.5, 1, ALL_IN]


@pytest.mark.parametrize("typed", ["0.3%", "0.003", "0,3 %"])
def test_so_is_the_target(typed):
    assert read(target=typed).target == 0.003


@pytest.mark.parametrize(
    "flags",
    [
        *[{"sizes": typed} for typed in ("", "0,5", "50,100", "-1", "big")],
        *[{"target": typed} for typed in ("0", "0.3", "nan")],
        *[{"ranges": typed} for typed in (["AA"], ["Ada=AA", "ada=KK"])],
        {"street": "5"},
    ],
)
def test_a_flag_that_is_wrong_or_could_mean_two_things_is_refused(flags):
    with pytest.raises(StudError):
        read(**flags)
