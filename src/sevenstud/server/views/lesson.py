"""A beginner's first hand. It is always the same one, and the engine plays it."""

from sevenstud.cards import parse_cards
from sevenstud.engine.actions import Action
from sevenstud.engine.hand import Hand
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.seats import PlayerLabel, seat_model
from sevenstud.server.views.table import options_model
from sevenstud.stakes import parse_stakes
from sevenstud.wire.lesson import Lesson, LessonStep
from sevenstud.wire.stakes import stakes_model

YOU = 1
_PLAYERS = (
    PlayerLabel(0, "Rookie 1", "rookie"),
    PlayerLabel(YOU, "You"),
    PlayerLabel(2, "Rookie 2", "rookie"),
)
# Each step's topic, what leads up to it, and the move that he is asked to make there.
# Cards come as they are dealt: one to each player in turn.
_STEPS: tuple[tuple[str, tuple[str | Action, ...], Action | None], ...] = (
    ("goal", (), None),
    ("ante", (), None),
    ("third", ("8d 9h 7c 8s 6h 2s 3c Kh Td",), None),
    ("bring_in", (Action.bring_in(),), None),
    ("call", (), Action.call()),
    ("fold", (Action.fold(),), None),
    ("check", ("Qd 4c",), Action.check()),
    ("fifth", (Action.check(), "Qs 2h"), None),
    ("big_bet", (Action.raise_to(40),), Action.call()),
    ("raise", ("5d Jh", Action.raise_to(40)), Action.raise_to(80)),
    ("seventh", (Action.call(), "2d As", Action.check()), Action.raise_to(40)),
    ("showdown", (Action.call(),), None),
)


def first_hand() -> Lesson:
    stakes = parse_stakes()
    hand = Hand.start(stakes.rules, [stakes.stack] * len(_PLAYERS))
    steps = []
    for topic, earlier, asked in _STEPS:
        for step in earlier:
            hand = hand.deal(parse_cards(step)) if isinstance(step, str) else hand.act(step)
        steps.append(_step(topic, hand, asked))
        hand = hand.act(asked) if asked else hand
    return Lesson(YOU, stakes_model(stakes.rules, stakes.unit), steps)


def _step(topic: str, hand: Hand, asked: Action | None) -> LessonStep:
    view = hand.view(YOU)
    return LessonStep(
        topic=topic,
        pot=view.pot,
        seats=[seat_model(view, seat, who) for seat, who in enumerate(_PLAYERS)],
        hand=own_hand(public_hand(hand.view(None), _PLAYERS), view),
        options=options_model(view) if asked else None,
        action=asked.kind if asked else None,
    )
