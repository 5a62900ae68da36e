"""Version 0.2's data: format 2, with libraries in their format 1. Never regenerate stored/."""

import csv
import json
import re
import shutil
from collections import Counter
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from support.documents import facts
from support.serving import refused, saved_table, serving
from support.witness import Witness

from sevenstud import history
from sevenstud.history.formats import read_text

STORED = Path(__file__).with_name("stored") / "format-2"
SAVED = json.loads((STORED / "saved.json").read_text("utf-8"))
FOLLOWS_THE_CLOCK = re.compile(r"^/running/|/(current|deadline|seconds_left) = ")
# That version made them members for having entered a tournament. Their scores in it are kept.
NEVER_DEALT_IN = "/members/Gil/", "/members/Tal/"
DROPPED = "/played = "  # from a route of our own page. The hand's `phh` has that time too.


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(STORED, tmp_path / "data", copy_function=shutil.copy)


def game(site, name):
    return saved_table(site, SAVED["games"][name])


def test_each_game_profile_season_and_note_reads_as_it_did(data):
    with serving(data) as site:
        site.call(site.lobby.resume_and_mend())
        for each in SAVED["answers"]:
            now = site.read(each["token"], each["route"]).raise_for_status().json()
            before = set(facts(each["answer"]))
            lost = {fact for fact in before - set(facts(now)) if not FOLLOWS_THE_CLOCK.search(fact)}
            assert lost == {fact for fact in before if fact.startswith((*NEVER_DEALT_IN, DROPPED))}
        assert site.read(SAVED["owner"], "/owner").json()["open_to_all"] is False
        assert refused(site.read(SAVED["signed_out"], "/profile")) == (401, "bad_token")


@pytest.mark.slow
def test_its_games_are_played_to_their_ends_and_every_hand_replays(data):
    with serving(data) as site:
        cash, tournament = game(site, "cash"), game(site, "tournament")
        cash.do("host", "end")
        cash.finish_hand()
        assert [row["net"] for row in cash.view()["standings"]] == SAVED["nets_if_all_call"]
        witness = Witness(tournament, Random(1), stack=150)  # It counts the chips at each step.
        while tournament.view()["status"] != "ended":
            witness.step()
        for name in ("cash", "tournament", "ended", "won"):
            hands = list(read_text(game(site, name).get("Ada", "/hands.phhs").text, ""))
            assert len(hands) >= SAVED["games"][name]["hands"]
            assert {history.replay(hand).status for hand in hands} == {"verified"}


def test_its_library_gives_the_same_statistics(data, sevenstud):
    """That version added up one name's sites. The owner's were joined, and still are."""

    def sums(text):
        totals = Counter()
        for row in csv.DictReader(text.splitlines()):
            who = row["name"], row["currency"], row["no_limit"], row["variant"]
            totals.update({(who, column): Decimal(row[column] or 0) for column in columns})
        return totals

    before = (STORED / "stats.csv").read_text("utf-8")
    columns = re.findall(r"\b(hands|net|\w+_count|\w+_of)\b", before.split()[0])
    now = sevenstud("stats", "--csv", f"--data={data}").stdout
    assert sums(now) == sums(before)
    assert now.count("\nAda,") == before.count("\nAda,")
