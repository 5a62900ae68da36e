"""Full Tilt's wording."""

from sevenstud.history.sites.wording import (
    AMOUNT,
    STUD_GAME,
    Header,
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
_ALL_IN = "(?P<all_in>,? and is all in)?"
_POT = "(?:the )?(?:high |low )?(?:(?P<side>side )|[a-z]{1,9} )?(?:high |low )?pot"


def _header(text: str) -> Header:
    text = text.replace("\u2013", "-")  # Forums and word processors lengthen the dashes.
    stakes = _STAKES.findall(text)
    if stakes and (variant := variant_in(_STUD.match(text))):
        small_bet, big_bet, ante = stakes[-1]
        return Header("", small_bet, big_bet, ante, bool(_TOURNAMENT.search(text)), variant)
    return Header(other_game(text))


FULL_TILT = Site(
    name="Full Tilt",
    start=r"Full ?Tilt ?(?:Poker )?Game #",
    read_header=_header,
    moves={
        "fold": pattern(r" folds"),
        "check": pattern(r" checks"),
        "call": pattern(rf" calls <amount>{_ALL_IN}"),
        "ante": pattern(rf" antes <amount>{_ALL_IN}"),
        "raise": pattern(rf" (?:bets|raises to|completes it to) <amount>{_ALL_IN}"),
        "bring_in": pattern(rf" brings in for <amount>{_ALL_IN}"),
        "show": pattern(r" shows <cards>[^:]*"),
        "muck": pattern(r" mucks"),
        "win": pattern(rf" (?:wins|ties for) {_POT}(?: #\d+)? \(<amount>\)[^:]*"),
    },
    # Once players are all-in, "shows two pair" repeats a show without its cards.
    verbs=pattern(r" (?:(?:calls|antes|bets|raises|completes|brings) |shows \[)"),
    is_chat=lambda line: ": " in line,
    returned=pattern(r"uncalled bet of <amount> returned to (?P<name>.+)"),
)
