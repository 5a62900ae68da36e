"""A game's settings as a host sends them, for a new game or as a change."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from sevenstud.bots.registry import kind_of
from sevenstud.errors import BadValue, blaming
from sevenstud.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    VARIANT_NAMES,
    BoardTie,
    FixedLimit,
    VariantName,
)
from sevenstud.server import limits
from sevenstud.server.games import commands
from sevenstud.server.games.game import Game, new_game
from sevenstud.server.games.hosting import stakes_of
from sevenstud.server.http.messages import Id, Secret, StrictMessage
from sevenstud.stakes import DEFAULT_STAKES, Stakes, parse_stakes, usual_stack
from sevenstud.table.rotation import Rotation
from sevenstud.table.structure import MAX_ENTRANTS, Level, Structure

Amount = Annotated[int | str | None, Field(description="Whole chips, or text as a host types it.")]
Seconds = Annotated[float, Field(ge=0, le=3600)]
USUAL_LEVEL_MINUTES = 10
RE_ENTRY_LEVELS = 3  # where re-entries are asked for, and no last level for them


class LevelSettings(StrictMessage):
    stakes: str | None = None
    ante: Amount = None
    bring_in: Amount = None

    @staticmethod
    def of(level: Level) -> "LevelSettings":
        """For a game in whole chips."""
        stakes = f"{level.small_bet}/{level.big_bet}" if level.big_bet else None
        return LevelSettings(stakes=stakes, ante=level.ante, bring_in=level.bring_in)

    def read(self, was: Stakes, stack: int | str | None = None) -> Stakes:
        """What is left out follows from the amounts before it, or with none stays as it `was`."""
        rules, show = was.rules, was.unit.show
        text, ante, bring_in = self.stakes, self.ante, self.bring_in
        if text is None and (ante is None or isinstance(rules, FixedLimit)):
            bring_in = rules.bring_in if bring_in is None else bring_in
        if text is None:
            ante = rules.ante if ante is None else ante
        if text is None and isinstance(rules, FixedLimit):
            text = f"{show(rules.small_bet)}/{show(rules.big_bet)}"
        typed = parse_stakes(
            DEFAULT_STAKES if text is None else text,
            no_limit=not isinstance(rules, FixedLimit),
            ante=ante,
            bring_in=bring_in,
            stack=was.stack if stack is None else stack,
            unit=was.unit,
        )
        return replace(typed, rules=Level.of(typed.rules).applied_to(rules))


class TournamentSettings(StrictMessage):
    level_minutes: float | None = Field(default=None, gt=0, le=600)
    level_hands: int | None = Field(default=None, ge=1, le=10_000)
    levels: list[LevelSettings] = Field(
        default=[],
        max_length=limits.LEVELS,
        description="Without them, the table's stakes are the first. They rise after the last.",
    )
    break_every: int = Field(default=0, ge=0, le=1000, description="Levels; 0 for no breaks.")
    break_minutes: float = Field(default=5, gt=0, le=600)
    late_levels: int | None = Field(
        default=None, ge=0, le=1000, description="The last level for an entry or a re-entry."
    )
    re_entries: int = Field(default=0, ge=0, le=limits.RE_ENTRIES, description="For each player.")
    prizes: list[int] = Field(
        default=[], max_length=MAX_ENTRANTS, description="In percent, from first place down."
    )
    fill_to: int = Field(
        default=0, ge=0, le=MAX_ENTRANTS, description="So many players, with bots at the start."
    )
    bot: str = "rookie"

    def read(self, stakes: Stakes) -> tuple[Stakes, Structure]:
        """Return the stakes of the first level too."""
        levels: list[Level] = []
        last = stakes
        for place, level in enumerate(self.levels):
            with blaming(f"levels.{place}"):
                last = level.read(last)
                if levels and Level.of(last.rules).is_below(levels[-1]):
                    message = f"Level {place + 1} has an amount below that of level {place}."
                    raise BadValue("bad_rules", message, "falling_level")
            levels.append(Level.of(last.rules))
        self._check()
        structure = Structure(
            levels=tuple(levels or [Level.of(stakes.rules)]),
            level_minutes=None if self.level_hands else self.level_minutes or USUAL_LEVEL_MINUTES,
            level_hands=self.level_hands,
            break_every=self.break_every,
            break_minutes=self.break_minutes,
            late_levels=self.late_levels or (RE_ENTRY_LEVELS if self.re_entries else 0),
            re_entries=self.re_entries,
            prizes=tuple(self.prizes),
            fill_to=self.fill_to,
            bot=kind_of(self.bot),
        )
        return replace(stakes, rules=structure.level(1).applied_to(stakes.rules)), structure

    def _check(self) -> None:
        with blaming("level_hands"):
            if self.level_minutes and self.level_hands:
                raise BadValue("bad_rules", "Give level_minutes or level_hands, and not both.")
        with blaming("re_entries"):
            if self.re_entries and self.late_levels == 0:
                message = "Re-entries need some late_levels to be made in."
                raise BadValue("bad_rules", message, "no_late_entry")
        with blaming("prizes"):
            if self.prizes and (sum(self.prizes) != 100 or min(self.prizes) < 1):
                message = "Each prize must be at least 1, and together they must make 100."
                raise BadValue("bad_rules", message, "prizes_total")
            if self.prizes != sorted(self.prizes, reverse=True):
                message = "No prize may be larger than the one before it."
                raise BadValue("bad_rules", message, "prizes_order")


class NewTable(StrictMessage):
    stakes: str = DEFAULT_STAKES
    no_limit: bool = False
    stack: Amount = None
    ante: Amount = None
    bring_in: Amount = None
    cap: int | None = 4
    open_pair: bool = False
    board_tie: BoardTie = "position"
    muck: bool = Field(default=False, description="Whether hands that cannot win stay hidden.")
    variant: VariantName | None = Field(
        default=None, description="The game, or the first of a mix. Stud high unless given."
    )
    mix: list[VariantName] | None = Field(
        default=None,
        max_length=10,
        description="Games to deal in turn, or for the dealer to choose from.",
    )
    dealers_choice: bool = False
    seats: int = Field(default=MAX_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    timer: float = Field(
        default=30, ge=0, le=3600, description="Seconds for a move; 0 for no timer."
    )
    time_bank: float = Field(
        default=0, ge=0, le=3600, description="Seconds more, which each player has for the game."
    )
    pause: float = Field(default=5, ge=0, le=3600, description="Seconds between hands.")
    hints: bool = Field(default=False, description="Whether everyone may ask the coach in play.")
    tournament: TournamentSettings | None = None
    club: Id | None = Field(default=None, description="The id of a club that it belongs to.")
    name: str | None = Field(default=None, description="With it the host takes a seat too.")
    secret: Secret | None = Field(
        default=None,
        description="Random, and made by the client. Sent again, it gets the same game.",
    )

    def game(self) -> Game:
        rotation = self._rotation()
        stakes = parse_stakes(
            self.stakes,
            no_limit=self.no_limit,
            ante=self.ante,
            bring_in=self.bring_in,
            stack=self.stack,
            cap=self.cap,
            open_pair=self.open_pair,
            board_tie=self.board_tie,
            variant=self.variant or (rotation.variants[0] if rotation else "high"),
            muck=self.muck,
        )
        structure = None
        if self.tournament:
            stakes, structure = self.tournament.read(stakes)
        game = new_game(
            stakes,
            seats=self.seats,
            timer=self.timer,
            pause=self.pause,
            rotation=rotation,
            structure=structure,
        )
        return replace(game, time_bank=self.time_bank, hints=self.hints)

    def _rotation(self) -> Rotation | None:
        if self.mix is None and not self.dealers_choice:
            return None
        variants = VARIANT_NAMES if self.mix is None else tuple(dict.fromkeys(self.mix))
        with blaming("mix"):
            if len(variants) < 2:
                raise BadValue("bad_rules", "A mix takes two games or more.", "too_few_games")
            if self.variant not in (None, *variants):
                raise BadValue("bad_rules", f"The mix must have {self.variant}, to begin with it.")
        return Rotation(variants=variants, dealers_choice=self.dealers_choice)


class Changes(LevelSettings):
    """What is left out stays. A tournament's stakes can change only before it starts."""

    stack: Amount = None
    muck: bool | None = None
    timer: Seconds | None = None
    time_bank: Seconds | None = None
    tournament: TournamentSettings | None = None

    def command(self, game: Game) -> commands.Change:
        stakes, structure = None, None
        with blaming("tournament"):
            if self.tournament and not game.tournament:
                raise BadValue("bad_rules", "A cash game cannot become a tournament.")
        if self.model_dump(exclude={"timer", "time_bank"}, exclude_none=True):
            stakes = self.read(stakes_of(game), self.stack)
            if self.muck is not None:
                stakes = replace(stakes, rules=replace(stakes.rules, muck=self.muck))
            if self.tournament:
                stakes, structure = self.tournament.read(stakes)
            elif game.tournament:
                structure = game.tournament.structure.beginning_at(Level.of(stakes.rules))
            if self.stack is None and "stack" in self.model_fields_set:
                stakes = replace(stakes, stack=usual_stack(stakes.rules))
        return commands.Change(
            stakes=stakes, structure=structure, timer=self.timer, time_bank=self.time_bank
        )
