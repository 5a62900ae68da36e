"""Other readings to try, where a site gives no stakes and all-ins have misled the first guess."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from sevenstud.history.record import Record

MOST_TRIED = 40
_COMMONEST = 8


def other_readings(record: Record) -> Iterator[Record]:
    yield from _with_other_stakes(record)
    for reading in _with_all_ins_as_calls(record):
        yield reading
        yield from _with_other_stakes(reading)


def _with_all_ins_as_calls(record: Record) -> Iterator[Record]:
    """These sites have one word for any all-in. After a short bring-in, one that looks like a
    raise may be a call of the full bring-in."""
    left = [stack - ante for stack, ante in zip(record.starting_stacks, record.antes, strict=True)]
    opener = next((step for step in record.steps if step.kind == "bring_in"), None)
    if not opener or left[opener.seat] > record.bring_in:
        return
    steps = list(record.steps)
    for place, step in enumerate(steps):
        if step.to is not None:
            if step.to != left[step.seat]:
                return
            steps[place] = step._replace(kind="stay", to=None)
            yield replace(record, steps=tuple(steps), bring_in=max(record.bring_in, step.to))


def _with_other_stakes(record: Record) -> Iterator[Record]:
    """A full bet is the step from an earlier total on its street to a later one. The engine will
    say which of those sizes fit the whole hand."""
    early, late = _raise_sizes(record)
    chip, bring_in = record.unit.value(1), record.bring_in
    smalls = [*early, *[size // (2 * chip) * chip for size in late]]
    pairs = [(small, 2 * small) for small in smalls]
    pairs += [(small, big) for small in smalls for big in late if small < big <= 3 * small]
    has_bring_in = any(step.kind == "bring_in" for step in record.steps)
    sound = [
        pair for pair in dict.fromkeys(pairs) if pair[0] >= (bring_in if has_bring_in else chip)
    ]
    for small, big in sound[:MOST_TRIED]:
        own = bring_in if has_bring_in else max(chip, min(bring_in, small // (2 * chip) * chip))
        yield replace(record, limits=(small, big), bring_in=own)


def _raise_sizes(record: Record) -> tuple[list[Decimal], list[Decimal]]:
    """Return the commonest up to fourth street, and from it on."""
    early, late = Counter[Decimal](), Counter[Decimal]()
    held, street, totals = Counter[int](), 0, [Decimal(0)]
    for step in record.steps:
        if step.kind == "deal":
            held[step.seat] += len(step.cards)
        if (now := 7 if step.kind == "common" else held[step.seat]) > street:
            street, totals = now, [Decimal(0)]
        if step.to:
            sizes = [step.to - earlier for earlier in totals[-3:] if earlier < step.to]
            early.update(sizes if street <= 4 else ())
            late.update(sizes if street >= 4 else ())
            totals.append(step.to)
    return _commonest(early), _commonest(late)


def _commonest(sizes: Counter[Decimal]) -> list[Decimal]:
    return [size for size, _ in sizes.most_common(_COMMONEST)]
