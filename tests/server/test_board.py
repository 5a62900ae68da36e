import threading

import pytest
from support.advice import solving_coach  # noqa: F401
from support.board import RIVER, asked
from support.deals import LADDER, first_deal
from support.serving import bearer, eventually, fold, refused, serving

from sevenstud.plumbing.pausing import pause_at
from sevenstud.server.views import board_analysis

pytestmark = pytest.mark.usefixtures("solving_coach")


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, first_deal(LADDER[0], LADDER[3])) as site:
        site.timeout = 200  # The worker may have to compile.
        yield site


def test_each_step_says_whose_turn_it_is_and_what_is_legal(site):
    hand = asked("AsAhKc-xxxx2c", "2b", stakes="$1/$2")
    first, second = site.post("/board/steps", json=hand).json()["steps"]
    assert (first["to_act"], first["made"]["code"], second["to_act"]) == (1, "2b", 0)
    offered = [(each["kind"], each["amount"], each["code"]) for each in second["offered"]]
    assert offered == [("fold", 0, "1f"), ("call", 50, "1c"), ("complete", 100, "1r")]
    assert [seat["stack"] for seat in second["seats"]] == [None, None]


def test_a_typed_amount_comes_back_as_the_address_writes_it(site):
    hand = asked("AsAhKc-xxxx2c", "2r1,000", no_limit=True, stack="2k")
    first, _ = site.post("/board/steps", json=hand).json()["steps"]
    assert (first["made"]["code"], first["any_bet"][-1]) == ("2r1000", 1995)


def test_a_move_that_was_made_is_among_those_rated(site):
    answer = site.post("/board/analysis", json={"hand": asked(*RIVER), "at": 9}).json()
    assert answer["advice"]["moves"][answer["made"]]["kind"] == "check"
    assert [move["kind"] for move in answer["moves"]] == ["check", "bet"]


@pytest.mark.parametrize(
    ("question", "refusal"),
    [
        ({"at": 99}, (400, "nobody_to_act")),
        ({"at": -1}, (422, "bad_request")),
        ({"what_if": {"bluffs": "often"}}, (422, "bad_request")),
        ({"what_if": {"ranges": [{"player": 1, "factors": {"AA": -1}}]}}, (422, "bad_request")),
        ({"hand": asked("AsAhKc-xxxx2c", "-".join(["1c"] * 201))}, (422, "bad_request")),
        ({"hand": asked("AsAhKc-xxxxxx", "2b")}, (400, "unknown_card")),
    ],
)
def test_a_bad_question_is_refused(site, question, refusal):
    body = {"hand": asked(*RIVER), "at": 0} | question
    assert refused(site.post("/board/analysis", json=body)) == refusal


def test_progress_is_told_while_it_solves_and_the_work_stops_when_he_leaves(site, monkeypatch):
    stopped = threading.Event()

    def endless(*_):
        try:
            while not stopped.wait(0.01):
                pause_at(0.25)
        finally:
            stopped.set()

    def leave_soon():
        body = {"hand": asked(*RIVER), "at": 0, "ticket": "mine"}
        with pytest.raises(Exception, match="timed out"):
            site.post("/board/analysis", json=body, timeout=1)

    monkeypatch.setattr(board_analysis, "analyse_step", endless)
    (asking := threading.Thread(target=leave_soon)).start()
    eventually(lambda: site.get("/board/progress/mine").json() == {"share": 0.25})
    asking.join()
    assert stopped.wait(10)
    eventually(lambda: not site.parts.progress)


def advice_on_the_hand_at(site, table):
    """Ask by every route that advises, with only what Ada can see."""
    ada, ben = table.view("Ada")["seats"]
    hand = asked("".join(ada["cards"]) + "-" + "".join(ben["cards"]), "2b-1f")
    phh, token = site.post("/board/steps", json=hand).json()["phh"], site.profile()
    kept = site.post("/library/files", content=phh, headers=bearer(token)).json()["first"]
    return [
        site.post("/board/analysis", json={"hand": hand, "at": 1}),
        site.post("/board/holding", json={"hand": hand, "at": 1, "holding": "7h7d"}),
        site.post("/coaching?seat=0", content=phh),
        site.post("/spots/recorded?seat=0&number=1", content=phh),
        site.ask(token, f"/library/hands/{kept}/coaching?seat=0"),
    ]


def test_no_route_advises_on_a_hand_in_play_until_it_is_over(site):
    table = site.table("Ada", "Ben", timer=0, pause=99)
    assert set(map(refused, advice_on_the_hand_at(site, table))) == {(403, "in_play")}
    table.finish_hand(fold)
    assert all(answer.is_success for answer in advice_on_the_hand_at(site, table))


def test_where_hints_are_on_it_does(site):
    table = site.table("Ada", "Ben", timer=0, hints=True)
    assert all(answer.is_success for answer in advice_on_the_hand_at(site, table))


@pytest.mark.parametrize("street", [3, 7])
def test_practice_can_deal_solved_spots_alone(site, street):
    question = {"players": 4, "street": street, "solved": True, "seed": street}
    assert site.post("/spots", json=question).json()["advice"]["solved"]
