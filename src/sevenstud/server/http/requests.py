"""What clients send to a table."""

from typing import Literal, assert_never

from pydantic import Field

from sevenstud.engine.actions import ActionKind
from sevenstud.errors import StudError
from sevenstud.rules import VariantName
from sevenstud.server.games import commands
from sevenstud.server.games.chat import Phrase
from sevenstud.server.games.game import Game
from sevenstud.server.http.messages import Message
from sevenstud.server.http.settings import Changes


class NewSeat(Message):
    name: str
    secret: str | None = Field(
        default=None,
        min_length=16,
        max_length=200,
        description="Random, and made by the client. Sent again, it gets the same seat.",
    )
    wait: bool = Field(default=False, description="If the table is full, join its waiting list.")


class HeldTokens(Message):
    token: str | None = None
    host_token: str | None = None


class SeatToGiveBack(Message):
    player: int


class Command(Message):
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
        "chat",
        "show",
        "mute",
        "unmute",
        "lock",
        "unlock",
        "hand_over",
        "change",
        "end_break",
        "let_back",
    ]
    turn: int | None = Field(default=None, description="For act and choose_game: the view's turn.")
    action: ActionKind | None = Field(default=None, description="For act.")
    to: int | None = Field(default=None, description="For a raise: the total on this street.")
    variant: VariantName | None = Field(default=None, description="For choose_game.")
    bot: str = Field(default="rookie", description="For add_bot: its kind.")
    player: int | None = Field(
        default=None, description="For remove, let_back, mute, unmute and hand_over."
    )
    now: bool = Field(
        default=False, description="For end: call off the hand instead of finishing it."
    )
    text: str = Field(default="", description="For chat.")
    phrase: Phrase | None = Field(default=None, description="For chat: what its text means.")
    hand: int | None = Field(
        default=None, description="For show: its number, to refuse a late one."
    )
    settings: Changes | None = Field(default=None, description="For change.")

    def typed(self, game: Game) -> commands.AnyCommand:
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
            case "let_back":
                return commands.LetBack(self.player)
            case "show_dead" | "hide_dead":
                return commands.ShowDead(self.type == "show_dead")
            case "hints_on" | "hints_off":
                return commands.SetHints(self.type == "hints_on")
            case "chat":
                return commands.Say(self.text, self.phrase)
            case "show":
                return commands.Show(self.hand)
            case "mute" | "unmute":
                return commands.Mute(self.player, self.type == "mute")
            case "lock" | "unlock":
                return commands.Lock(self.type == "lock")
            case "hand_over":
                return commands.HandOver(self.player)
            case "change":
                if self.settings is None:
                    raise StudError("bad_request", "A change needs settings.")
                return self.settings.command(game)
            case "end_break":
                return commands.EndBreak()
        assert_never(self.type)

    def content(self) -> str:
        return self.digest(without="id")
