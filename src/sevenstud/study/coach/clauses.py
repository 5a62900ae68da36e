"""The coach's words, as facts that each reader puts in his own language."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sevenstud.lang import say
from sevenstud.rules import Seat


@dataclass(frozen=True, slots=True)
class Clause:
    """A catalogue key, and what fills its places: shares from 0 to 1, counts, other catalogue keys,
    and the `player` whose name it has."""

    key: str
    shares: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)
    player: Seat | None = None


def in_english(reason: Clause, background: Sequence[Clause], names: Sequence[str] | None) -> str:
    def words(clause: Clause) -> str:
        values: dict[str, object] = {name: percent(share) for name, share in clause.shares.items()}
        values |= clause.counts | {name: say(key) for name, key in clause.terms.items()}
        if clause.player is not None:
            values["name"] = names[clause.player] if names else f"Seat {clause.player}"
        return say(clause.key, **values)

    sentences, facts = [words(reason)], list(map(words, background))
    if facts and background[0].player is None:  # A name keeps its own case.
        facts[0] = facts[0][0].upper() + facts[0][1:]
    if len(facts) == 2:
        sentences.append(say("why.both", first=facts[0], second=facts[1]))
    elif facts:
        sentences.append(say("why.single", first=facts[0]))
    return " ".join(sentences)


def percent(share: float) -> str:
    return f"{int(100 * share + 0.5)}%"  # Halves go up, as on the page.
