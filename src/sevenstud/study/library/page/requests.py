"""What the Review page asks of a library. Each call opens the file, as `import` may have too."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from time import monotonic

from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.phh.writer import phh_text, phhs_entry
from sevenstud.history.record import first_cards, hero_of
from sevenstud.plumbing.pausing import pausing
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import Coaching
from sevenstud.study.in_play import Boards, check_not_in_play
from sevenstud.study.library import hands, names
from sevenstud.study.library.contents import load
from sevenstud.study.library.database import Db, opened_if_there
from sevenstud.study.library.filters import Filters, Listing
from sevenstud.study.library.grades import judge_once
from sevenstud.study.library.luck import work_out_luck
from sevenstud.study.library.page import answers
from sevenstud.study.library.page.account import AccountHands
from sevenstud.study.library.page.overview import Overview
from sevenstud.study.library.updating import Updating, take_upgrade_warning, updating
from sevenstud.study.uploads import replayed

MISTAKES = 100
LUCK_AT_ONCE = 200  # all-ins
UPDATE_SECONDS = 2.0  # of one request, which then tells how far it has come
_FAULTY = "unverified", "disputed", "unreadable"


def overview(path: Path, filters: Filters, listing: Listing, is_owners: bool) -> answers.Library:
    with opened_if_there(path) as db:
        chosen, faulty = None, []
        if not (progress := _update(db)):
            # An update may have left a few. Many are an import's, which is at work on them.
            work_out_luck(db, most=LUCK_AT_ONCE)
            contents, faulty = load(db, filters.zone), hands.every_id(db, *_FAULTY)
            if len(contents.seats):
                chosen = Overview(db, contents, filters, listing).answer()
        latest = hands.with_ids(db, reversed(faulty[-answers.PROBLEMS_LISTED :]))
        return answers.Library(
            is_owners=is_owners,
            updating=progress,
            count=hands.count(db, "verified", "unverified", "disputed"),
            problem_count=len(faulty),
            problems=[answers.problem(hand) for hand in latest if hand.cause],
            chosen=chosen,
            may_lack_hands=not progress and take_upgrade_warning(db, "page"),
        )


def _update(db: Db) -> Updating | None:
    """Work for a while at bringing it up to date. Return how far that is, unless it is done."""
    until = monotonic() + UPDATE_SECONDS
    with closing(updating(db, may_share=False)) as steps:
        for step in steps:
            # A file has to be read from its start each time, so that is not broken off.
            if monotonic() > until and not step.is_in_a_file:
                return step
    return None


def _account(db: Db, filters: Filters) -> AccountHands | None:
    if _update(db):
        raise StudError("busy", "The library is being brought up to date. Try again soon.")
    contents = load(db, filters.zone)
    return AccountHands(db, contents, filters) if len(contents.seats) else None


def open_hand(
    path: Path, address: str, player: str | None
) -> tuple[hands.LibraryHand, Replay, Seat]:
    """The seat is that player's, or else the hero's."""
    with opened_if_there(path) as db:
        hand = hands.at_address(db, address)
        record, replay = replayed(hands.record_of(hand))
        hero = hero_of(first_cards(record))
        is_heros = not player or (hero is not None and player == record.players[hero])
        seat = None if is_heros else names.seat_called(db, hand.id, player or "")
    return hand, replay, (hero or 0) if seat is None else seat


def annotate(path: Path, address: str, marked: bool | None, note: str | None) -> None:
    with opened_if_there(path) as db:
        hands.annotate(db, hands.at_address(db, address), is_marked=marked, note=note)


def coach_hand(path: Path, address: str, seat: Seat, in_play: Sequence[Boards]) -> Coaching:
    with opened_if_there(path) as db:
        hand = hands.at_address(db, address)
        _, replay = replayed(hands.record_of(hand))
        check_not_in_play(replay.hands, in_play)
        return judge_once(db, hand.id, seat, replay)


def mistakes(path: Path, filters: Filters) -> answers.Mistakes:
    with opened_if_there(path) as db:
        account = _account(db, filters)
        found = list(account.graded.mistakes())[-MISTAKES:] if account else []
        return answers.Mistakes(
            [
                answers.Mistake(phh=phh_text(record), seat=seat, number=move.number)
                for hand, seat, move in found
                for record in hands.records(db, [hand])
                if isinstance(record, Record)
            ]
        )


def _fitting(db: Db, filters: Filters) -> list[int]:
    """Return the hands to export or remove. Never fall back on another player or currency."""
    account = _account(db, filters)
    if not account or filters.player not in (None, account.player):
        return []
    is_as_asked = filters.currency in (None, account.currency)
    return account.fitting.in_order_of_play().hand_ids() if is_as_asked else []


def export(path: Path, filters: Filters, most: int) -> answers.Export:
    with opened_if_there(path) as db:
        if len(ids := _fitting(db, filters)) > most:
            message = f"At most {most:,} hands come at a time. Filter them."
            raise StudError("too_many_hands", message)
        records = pausing(hands.exported(db, ids))
        return answers.Export("".join([phhs_entry(n, each) for n, each in enumerate(records, 1)]))


def remove_hand(path: Path, address: str) -> None:
    with opened_if_there(path) as db:
        hands.remove(db, [hands.at_address(db, address).id])


def remove(path: Path, filters: Filters, count: int, problems: bool) -> None:
    with opened_if_there(path) as db:
        ids = hands.every_id(db, *_FAULTY) if problems else _fitting(db, filters)
        if len(ids) != count:
            raise StudError("library_changed", f"Now {len(ids):,} hands fit. Look again.")
        hands.remove(db, ids)


def join_names(path: Path, chosen: list[str]) -> None:
    with opened_if_there(path) as db:
        known = load(db).unjoined
        names.join(db, [id for name in chosen for id in known.joinable(name)])
