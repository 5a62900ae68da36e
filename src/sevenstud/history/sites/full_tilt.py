"""Full Tilt's wording, until 2016."""

from sevenstud.history.sites.builder import Header
from sevenstud.history.sites.summary import read_summary
from sevenstud.history.sites.wording import (
    ALL_IN,
    AMOUNT,
    STUD_GAME,
    Site,
    other_game,
    pattern,
    variant_in,
)

# The game is the last part that starts like one, as a table or a tournament can have any name.
_TO_THE_GAME = r"(?>.* - (?=(?:no |pot )?limit |[fnp]l ))"
_STUD = pattern(rf"{_TO_THE_GAME}(?:limit|fl) {STUD_GAME}(?: - |$)")
_STAKES = pattern(rf" - ({AMOUNT})/({AMOUNT})(?: ante ({AMOUNT}))?(?= - )")
_TOURNAMENT = pattern(r"\(\d+\), (?:table|match) ")
_POT = "(?:the )?(?:high |low )?(?:(?P<side>side )|[a-z]{1,9} )?(?:high |low )?pot"


def _header(text: str, below: str) -> Header | str:
    stakes = _STAKES.findall(text)
    if stakes and (variant := variant_in(_STUD.match(text))):
        small_bet, big_bet, ante = stakes[-1]
        is_tournament = bool(_TOURNAMENT.search(text))
        return Header(variant, small_bet, big_bet, ante, is_tournament=is_tournament)
    return other_game(text)


FULL_TILT = Site(
    name="Full Tilt",
    start=r"Full ?Tilt ?(?:Poker )?Game #<number>:",
    read_header=_header,
    moves=[
        ("fold", pattern(r" folds")),
        ("ante", pattern(rf" antes <amount>{ALL_IN}")),
        ("call", pattern(rf" calls <amount>{ALL_IN}")),
        ("check", pattern(r" checks")),
        ("raise", pattern(rf" (?:bets|raises to|completes it to) <amount>{ALL_IN}")),
        ("bring_in", pattern(rf" brings in for <amount>{ALL_IN}")),
        ("show", pattern(r" shows <cards>[^:]*")),
        ("muck", pattern(r" mucks")),
        ("win", pattern(rf" (?:wins|ties for) {_POT}(?: #\d+)? \(<amount>\)[^:]*")),
        ("time_out", pattern(r" has timed out")),
    ],
    # Once players are all-in, "shows two pair" repeats a show without its cards.
    verbs=pattern(r" (?:(?:calls|antes|bets|raises|completes|brings) |shows \[)"),
    read_summary=read_summary,
    is_chat=lambda line: ": " in line,
)
