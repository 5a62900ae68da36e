"""The guided first hand."""

from dataclasses import dataclass

from sevenstud.engine.actions import ActionKind
from sevenstud.wire.stakes import StakesModel
from sevenstud.wire.views import HandModel, OptionsModel, SeatModel


@dataclass(kw_only=True)
class LessonStep:
    """Where it is the beginner's turn it has his `options`, and the `action` that he is taught."""

    topic: str
    pot: int
    seats: list[SeatModel]
    hand: HandModel
    options: OptionsModel | None
    action: ActionKind | None


@dataclass
class Lesson:
    you: int
    stakes: StakesModel
    steps: list[LessonStep]
