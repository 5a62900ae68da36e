"""How much the server takes before it refuses."""

from collections.abc import Hashable
from time import monotonic

from sevenstud.errors import StudError

NAME_LENGTH = 24
CLUB_NAME_LENGTH = 40
CHAT_LENGTH = 200
CHAT_KEPT = 10_000  # lines of one game
WAITING_LIST = 20
DEVICES = 10  # of one profile
CODE_SECONDS = 600
GAMES_A_SEASON = 300
SEASONS = 200
GAMES_LISTED = 100  # for a profile, or on one of the owner's pages
NAMESAKES_LISTED = 100
FAULTS_LISTED = 10
LOG_BYTES = 1_000_000  # in each of its three files
MESSAGE_BYTES = 4096
HEADER_BYTES = 65_536
PLAYERS_EVER = 200  # at one table, those who left included
BUY_INS = 1000  # a stack must be small enough to be bought this often
SOCKETS_PER_PLAYER = 8
SPECTATORS = 50  # at one table
SOCKETS = 4000
CONNECTIONS = 6000
OPEN_FILES = CONNECTIONS + 500
OPEN_TABLES = 1000
STORED_TABLES = 100_000
UNPLAYED_DAYS = 30  # for which a table with no hand is kept after its last visit
UPLOAD_BYTES = 5_000_000
UPLOAD_HANDS = 5000
GUESTS_HANDS = 20_000  # in one guest's library
GUESTS_BYTES = 1_000_000_000  # in all of them
GUESTS_DAYS = 90  # for which one is kept after its last use, even if the room is needed
HANDS_LISTED = 2000
HANDS_EXPORTED = 10_000
WAITING_JOBS = 16
JOB_SECONDS = 100  # enough for a slow computer to compile in
BOT_SECONDS = 60  # for a move, which may have to compile too
SOLVING_SECONDS = 6  # for a bot's move, waiting included. Then a quicker bot makes it.
SOLVING_WAIT = 1.5  # seconds, while another bot solves
ODDS_SECONDS = 3  # and then the estimate so far is the answer

# A burst, and then so many a second.
NEW_TABLES = (500, 0.2)  # from one address
JOINS = (100, 1.0)  # at one table
COMMANDS = (100, 5.0)  # from one token; legal moves are not counted
SOCKET_MESSAGES = (20, 1.0)
CHAT = (10, 0.5)  # from one player
ALL_CHAT = (100, 5.0)  # in one game, where each line goes to everyone
NEW_PROFILES = (500, 0.2)  # from one address
NEW_CLUBS = (20, 0.01)  # from one address
PROFILE_CHANGES = (100, 1.0)  # by one profile, its clubs' included
WRONG_CODES = (10, 0.1)  # from one address
ALL_WRONG_CODES = (1000, 20.0)


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self.left, self.when = float(burst), monotonic()

    def _refill(self) -> None:
        now = monotonic()
        self.left = min(self.burst, self.left + (now - self.when) * self.per_second)
        self.when = now

    @property
    def is_full(self) -> bool:
        self._refill()
        return self.left == self.burst

    def spend(self) -> None:
        self._refill()
        if self.left < 1:
            raise StudError("too_fast", "That is too many requests. Wait a moment.")
        self.left -= 1

    def refund(self) -> None:
        self.left += 1


class Allowances:
    """One for each sender."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._rate = burst, per_second
        self._each: dict[Hashable, Allowance] = {}
        self._tidy_at = 100

    def __getitem__(self, sender: Hashable) -> Allowance:
        if sender not in self._each:
            if len(self._each) >= self._tidy_at:
                self._each = {key: each for key, each in self._each.items() if not each.is_full}
                self._tidy_at = 100 + 2 * len(self._each)
            self._each[sender] = Allowance(*self._rate)
        return self._each[sender]
