"""Players and their chips over many hands."""

from dataclasses import dataclass, field, replace
from typing import Any

from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction, StudError
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, Rules, Seat, whole

PlayerId = int


@dataclass(frozen=True, slots=True)
class Player:
    """`stack` changes only as a hand ends, so a hand that is called off costs nothing."""

    name: str
    chair: int | None  # None once he has left
    stack: Chips
    bought: Chips
    buy_ins: int = 1
    sitting_out: bool = False

    @property
    def net(self) -> Chips:
        return self.stack - self.bought


@dataclass(frozen=True, slots=True)
class Table:
    """An immutable table. Chairs stay put, while a hand's seats count from the dealer's left."""

    rules: Rules
    chairs: int = MAX_PLAYERS
    players: tuple[Player, ...] = ()  # by id; those who left stay, so the nets sum to zero
    dealer: int = -1
    hands: int = 0  # finished so far
    hand: Hand | None = None  # the one in play, or else the last
    deck: Deck | None = field(default=None, repr=False)
    dealt_in: tuple[PlayerId, ...] = ()  # by seat

    @property
    def playing(self) -> bool:
        return self.hand is not None and self.hand.result is None

    @property
    def to_act(self) -> PlayerId | None:
        seat = self.hand.to_act if self.hand else None
        return None if seat is None else self.dealt_in[seat]

    @property
    def seated(self) -> dict[int, PlayerId]:
        """Who is in each taken chair, clockwise."""
        taken = [(p.chair, who) for who, p in enumerate(self.players) if p.chair is not None]
        return dict(sorted(taken))

    @property
    def ready(self) -> dict[int, PlayerId]:
        """Those of `seated` who would be dealt in."""
        return {
            chair: who
            for chair, who in self.seated.items()
            if self.players[who].stack and not self.players[who].sitting_out
        }

    @property
    def names(self) -> tuple[str, ...]:
        """The names in the hand, by seat."""
        return tuple([self.players[who].name for who in self.dealt_in])

    def seat_of(self, who: PlayerId | None) -> Seat | None:
        return self.dealt_in.index(who) if who in self.dealt_in else None

    def view(self, who: PlayerId | None) -> View | None:
        """Return the hand as a player sees it. One who is not in it is a spectator."""
        return self.hand.view(self.seat_of(who)) if self.hand else None

    def join(self, name: str, stack: Chips) -> "Table":
        """Seat a new player, whose id is the last in `players`."""
        free = set(range(self.chairs)) - set(self.seated)
        if not free:
            raise StudError("table_full", "Every seat at this table is taken.")
        self._check_room_for(stack)
        return replace(self, players=(*self.players, Player(name, min(free), stack, stack)))

    def change(self, who: PlayerId, **fields: Any) -> "Table":
        player = replace(self.players[who], **fields)
        return replace(self, players=replaced(self.players, who, player))

    def rebuy(self, who: PlayerId, up_to: Chips) -> "Table":
        """Top a stack up. Nobody adds chips during a hand that he was dealt."""
        player = self.players[who]
        if self.playing and who in self.dealt_in:
            raise StudError("in_a_hand", "You can rebuy when this hand is over.")
        if player.stack >= up_to:
            raise StudError("stack_full", "You have a full stack already.")
        bought = player.bought + up_to - player.stack
        self._check_room_for(up_to - player.stack)
        return self.change(who, stack=up_to, bought=bought, buy_ins=player.buy_ins + 1)

    def deal(self, deck: Deck) -> "Table":
        """Move the dealer's button on and start a hand."""
        ready = self.ready
        if self.playing:
            raise StudError("in_a_hand", "A hand is being played.")
        if len(ready) < MIN_PLAYERS:
            raise StudError("too_few_players", "It takes two players with chips to deal.")
        dealer = min(ready, key=lambda chair: (chair - self.dealer - 1) % self.chairs)
        order = sorted(ready, key=lambda chair: (chair - dealer - 1) % self.chairs)
        dealt_in = tuple([ready[chair] for chair in order])
        hand = Hand.start(self.rules, [self.players[who].stack for who in dealt_in])
        return replace(self, dealer=dealer, deck=deck, dealt_in=dealt_in)._carry_on(hand)

    def act(self, action: Action) -> "Table":
        if self.hand is None:
            raise IllegalAction("nobody_to_act", f"Cannot {action}: no hand is being played.")
        return self._carry_on(self.hand.act(action))

    def _check_room_for(self, chips: Chips) -> None:
        # No stack can outgrow the chips that were bought, so this keeps every one in range.
        whole(sum(player.bought for player in self.players) + chips, "The chips in play", 1)

    def _carry_on(self, hand: Hand) -> "Table":
        assert self.deck
        hand = self.deck.deal(hand)
        if not hand.result:
            return replace(self, hand=hand)
        players = list(self.players)
        for who, stack in zip(self.dealt_in, hand.stacks, strict=True):
            players[who] = replace(players[who], stack=stack)
        return replace(self, hand=hand, players=tuple(players), hands=self.hands + 1)
