"""The codes that PHH gives games."""

from sevenstud.rules import Limit, VariantName

StudGame = tuple[VariantName, Limit]

# The standard has no no-limit stud, so the codes that start with N are our own.
STUD_GAMES: dict[str, StudGame] = {
    "F7S": ("high", Limit.FIXED_LIMIT),
    "F7S/8": ("hilo", Limit.FIXED_LIMIT),
    "FR": ("razz", Limit.FIXED_LIMIT),
    "N7S": ("high", Limit.NO_LIMIT),
    "N7S/8": ("hilo", Limit.NO_LIMIT),
    "NR": ("razz", Limit.NO_LIMIT),
}
STUD_CODES = {game: code for code, game in STUD_GAMES.items()}
OTHER_GAMES = {
    "FT": "fixed-limit Texas hold'em",
    "NT": "no-limit Texas hold'em",
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha hi/lo",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
