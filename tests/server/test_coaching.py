import pytest
from msgspec.json import encode
from support.advice import quick_coach  # noqa: F401
from support.histories import RAKED
from support.notation import LIMIT, play
from support.serving import eventually, refused, serving

from sevenstud.server.views import study_advice

pytestmark = pytest.mark.usefixtures("quick_coach")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as site:
        site.timeout = 200  # The worker may have to compile.
        yield site


def listed(site, text):
    return site.post("/histories", content=text.encode()).json()["hands"][0]["phh"].encode()


def test_a_review_pays_what_the_house_paid(site):
    review = site.post("/reviews", content=listed(site, RAKED)).json()
    last = review["moments"][-1]
    assert (review["status"], review["rake"]) == ("verified", 30)
    assert [award["amount"] for award in last["hand"]["pots"][0]["awards"]] == [1250]
    assert last["seats"][0]["stack"] == 4640


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (RAKED.replace("Ann collected", "Bob collected"), "not_verified"),
        (RAKED[: RAKED.index("*** 6th")], None),
    ],
)
def test_a_review_has_the_same_status_as_the_list_and_a_fault_is_not_coached(site, text, refusal):
    (hand,) = site.post("/histories", content=text.encode()).json()["hands"]
    review = site.post("/reviews", content=hand["phh"].encode()).json()
    assert review["status"] == hand["status"] != "verified" and review["reason"]
    answer = site.post("/coaching?seat=0", content=hand["phh"].encode())
    assert answer.json().get("code") == refusal


def test_a_decision_is_the_same_in_a_review_and_in_practice(site):
    phh = listed(site, RAKED)
    decisions = site.post("/coaching?seat=0", content=phh).json()["decisions"]
    moves = [each["move"] for each in site.post("/reviews", content=phh).json()["moments"]]
    moves = list(filter(None, moves))
    for decision in decisions:
        made, move = decision["advice"]["moves"][decision["made"]], moves[decision["number"]]
        assert (move["player"], move["kind"], move["amount"]) == (0, made["kind"], made["amount"])
    last = decisions[-1]
    spot = site.post(f"/spots/recorded?seat=0&number={last['number']}", content=phh)
    assert spot.json()["advice"] == last["advice"]
    assert spot.json()["seats"][1]["cards"] == ["??", "??", "9s", "7c", "4h", "2d", "??"]
    assert refused(site.post("/spots/recorded?seat=0&number=0", content=phh))[1] == "bad_history"
    assert refused(site.post("/coaching?seat=5", content=phh))[1] == "no_such_seat"


def test_a_spot_shows_only_his_own_cards(site):
    question = {"variant": "hilo", "no_limit": True, "players": 3, "street": 5, "seed": 7}
    spot = site.post("/spots", json=question).json()
    assert (spot["hand"]["street"], spot["hand"]["variant"]) == (5, "hilo")
    assert ["??" not in seat["cards"] for seat in spot["seats"]].count(True) == 1
    assert site.post("/spots", json=question).json() == spot
    assert refused(site.post("/spots", json=question | {"street": 8}))[1] == "bad_request"


def test_among_people_only_the_host_turns_hints_on_and_then_for_all(site):
    table = site.table("Ada", "Ben", timer=0)
    name = table.to_act()
    other = "Ben" if name == "Ada" else "Ada"
    assert refused(table.get(name, "/hint"))[1] == "hints_off"
    assert refused(table.send(name, "hints_on"))[1] == "host_only"
    table.do("host", "hints_on")
    assert table.view(other)["hints_allowed"]
    hint = table.get(name, "/hint").json()
    assert hint["turn"] == table.view()["turn"]
    assert [move["kind"] for move in hint["advice"]["moves"]] == ["bring_in", "complete"]
    for caller in (other, "host", None):
        assert refused(table.get(caller, "/hint"))[1] == "not_your_turn"
    table.do("host", "hints_off")
    assert refused(table.get(name, "/hint"))[1] == "hints_off"


@pytest.mark.parametrize("show_dead", [True, False])
def test_a_hint_does_not_count_dead_cards_that_the_host_has_hidden(show_dead):
    story = """
        third    Ada [5c 6d] 8h    Ben [?? ??] Ks    Noa [?? ??] 7c
                 Noa brings in, Ada calls, Ben completes to 20, Noa folds, Ada calls
        fourth   Ada 9s            Ben Kh
                 Ben bets 20
    """
    hint = encode(study_advice.hint(play(LIMIT, story).view(0), [0, 1, 2], 1, show_dead))
    assert (b'"7c"' in hint, b"why.outs" in hint) == (show_dead, show_dead)


def test_alone_with_bots_there_are_hints_until_someone_joins(site):
    table = site.table("Ada", start=False, timer=0)
    table.do("host", "add_bot")
    table.do("host", "start")
    eventually(lambda: table.view("Ada")["options"], 120)
    assert table.get("Ada", "/hint").is_success
    table.join("Ben")
    assert refused(table.get("Ada", "/hint"))[1] == "hints_off"


def test_a_move_that_the_clock_made_is_not_judged(site):
    table = site.table("Ada", "Ben", pause=99)
    table.move(lambda options: {"action": "raise", "to": options["raise_to"][0]})
    name = table.to_act()
    table.time_out()
    (hand,) = site.post("/histories", content=table.get(name, "/hands.phhs").content).json()[
        "hands"
    ]
    coached = site.post(
        f"/coaching?seat={hand['players'].index(name)}", content=hand["phh"].encode()
    )
    assert coached.json() == {"decisions": [], "left_out": 0, "forced": [1], "next": None}


def test_a_live_hand_is_in_no_download_that_could_be_coached(site):
    table = site.table("Ada", "Ben", timer=0)
    table.move()
    assert table.get(table.to_act(), "/hands.phhs").content == b""


def test_the_hosts_choice_lasts_over_a_restart(tmp_path):
    with serving(tmp_path) as first:
        table = first.table("Ada", "Ben", timer=0, hints=True)
    with serving(tmp_path) as table.site:
        assert table.view("Ada")["hints_allowed"]
