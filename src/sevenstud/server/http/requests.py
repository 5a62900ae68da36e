"""What clients send."""

import json
from hashlib import blake2s
from typing import Annotated, Literal, assert_never

from pydantic import BaseModel, ConfigDict, Field

from sevenstud.engine.actions import ActionKind
from sevenstud.errors import BadValue, StudError, blaming
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VARIANT_NAMES, BoardTie, VariantName
from sevenstud.server.games import commands
from sevenstud.server.games.game import Game, new_game
from sevenstud.stakes import DEFAULT_STAKES, parse_stakes
from sevenstud.table.rotation import Rotation

Amount = Annotated[int | str | None, Field(description="Whole chips, or text as a host types it.")]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class NewTable(_Message):
    # A misspelt setting must not quietly start the wrong game.
    model_config = ConfigDict(extra="forbid")

    stakes: str = DEFAULT_STAKES
    no_limit: bool = False
    stack: Amount = None
    ante: Amount = None
    bring_in: Amount = None
    cap: int | None = 4
    open_pair: bool = False
    board_tie: BoardTie = "position"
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
    pause: float = Field(default=5, ge=0, le=3600, description="Seconds between hands.")
    hints: bool = Field(default=False, description="Whether everyone may ask the coach in play.")

    def game(self, host_token: str) -> Game:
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
        )
        return new_game(
            stakes,
            host_token,
            seats=self.seats,
            timer=self.timer,
            pause=self.pause,
            rotation=rotation,
            hints=self.hints,
        )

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


class NewSeat(_Message):
    name: str
    secret: str | None = Field(
        default=None,
        min_length=16,
        max_length=200,
        description="Random, and made by the client. Sent again, it gets the same seat.",
    )


class Command(_Message):
    id: str = Field(min_length=1, max_length=100)
    type: Literal[
        "act",
        "sit_out",
        "sit_in",
        "rebuy",
        "leave",
        "choose_game",
        "start",
        "pause",
        "end",
        "add_bot",
        "remove",
        "show_dead",
        "hide_dead",
        "hints_on",
        "hints_off",
    ]
    turn: int | None = Field(default=None, description="For act and choose_game: the view's turn.")
    action: ActionKind | None = Field(default=None, description="For act.")
    to: int | None = Field(default=None, description="For a raise: the total on this street.")
    variant: VariantName | None = Field(default=None, description="For choose_game.")
    bot: str = Field(default="rookie", description="For add_bot: its kind.")
    player: int | None = Field(default=None, description="For remove.")
    now: bool = Field(
        default=False, description="For end: call off the hand instead of finishing it."
    )

    def typed(self) -> commands.AnyCommand:
        match self.type:
            case "act":
                if self.turn is None or self.action is None:
                    raise StudError("bad_request", "An act needs a turn and an action.")
                to = self.to if self.action == "raise" else None
                return commands.Act(self.turn, self.action, to)
            case "sit_out":
                return commands.SitOut()
            case "sit_in":
                return commands.SitIn()
            case "rebuy":
                return commands.Rebuy()
            case "leave":
                return commands.Leave()
            case "choose_game":
                if self.variant is None:
                    raise StudError("bad_request", "A choice of game needs a variant.")
                return commands.ChooseGame(self.variant, self.turn)
            case "start":
                return commands.Start()
            case "pause":
                return commands.Pause()
            case "end":
                return commands.End(self.now)
            case "add_bot":
                return commands.AddBot(self.bot)
            case "remove":
                return commands.Remove(self.player)
            case "show_dead":
                return commands.ShowDead(True)
            case "hide_dead":
                return commands.ShowDead(False)
            case "hints_on":
                return commands.SetHints(True)
            case "hints_off":
                return commands.SetHints(False)
        assert_never(self.type)

    def content(self) -> str:
        """Return a digest of what it asks, whatever the order of its fields and their defaults."""
        fields = self.model_dump(exclude={"id"}, exclude_defaults=True)
        return blake2s(json.dumps(fields, sort_keys=True).encode(), digest_size=8).hexdigest()
