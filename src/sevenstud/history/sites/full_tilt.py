"""Full Tilt's wording, until 2016."""

from sevenstud.history.sites.builder import Header
from sevenstud.history.sites.summary import read_summary
from sevenstud.history.sites.wording import AMOUNT, STUD_GAME, Site, other_game, pattern, variant_in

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
        ("fold", r" folds"),
        ("ante", r" antes <amount><and_all_in>"),
        ("call", r" calls <amount><and_all_in>"),
        ("check", r" checks"),
        ("raise", r" (?:bets|raises to|completes it to) <amount><and_all_in>"),
        ("bring_in", r" brings in for <amount><and_all_in>"),
        ("show", r" shows <cards>[^:]*"),
        ("muck", r" mucks"),
        ("win", rf" (?:wins|ties for) {_POT}(?: #\d+)? \(<amount>\)[^:]*"),
        ("time_out", r" has timed out"),
    ],
    # Once players are all-in, "shows two pair" repeats a show without its cards.
    verbs=pattern(r" (?:(?:calls|antes|bets|raises|completes|brings) |shows \[)"),
    read_summary=read_summary,
    is_chat=lambda line: ": " in line,
)
