"""Why a move is not allowed, in words. `show` writes an amount."""

from collections.abc import Callable

from sevenstud.engine.actions import Action, Options
from sevenstud.engine.variants import VARIANTS
from sevenstud.errors import IllegalAction
from sevenstud.rules import Chips, VariantName


def refusal(
    options: Options,
    action: Action,
    show: Callable[[Chips], str] = str,
    *,
    variant: VariantName = "high",
) -> IllegalAction:
    """Say why `action` is not allowed, and what would be."""
    code, fault = objection(options, action, show, variant=variant)
    moves = [f"{options.stay} {show(options.to_call)}" if options.to_call else "check"]
    if isinstance(options.raise_to, range) and len(options.raise_to) > 1:
        least, most = show(options.raise_to[0]), show(options.raise_to[-1])
        moves.insert(0, f"raise to between {least} and {most}")
    elif options.raise_to:
        moves.insert(0, "raise to " + " or ".join(map(show, options.raise_to)))
    if options.may_fold:
        moves.append("fold")
    *firsts, last = moves
    advice = ", ".join([*firsts, f"or {last}"]) if firsts else last
    return IllegalAction(code, f"Cannot {fault}. You may {advice}.")


def objection(
    options: Options, action: Action, show: Callable[[Chips], str], *, variant: VariantName = "high"
) -> tuple[str, str]:
    """Return the error's code, and the refused move with the reason, to follow "cannot"."""
    code, why = _reason(options, action, show, variant)
    what = str(action) if action.to is None else f"raise to {show(action.to)}"
    return code, f"{what}: {why}"


def _reason(
    options: Options, action: Action, show: Callable[[Chips], str], variant: VariantName
) -> tuple[str, str]:
    if action.to is not None:
        if not options.raise_to:
            return "cannot_raise", "no bet or raise is open to you"
        if action.to < options.raise_to[0]:
            return "bad_raise", f"the smallest raise is to {show(options.raise_to[0])}"
        if action.to > options.raise_to[-1]:
            return "bad_raise", f"the largest raise is to {show(options.raise_to[-1])}"
        return "bad_raise", "that is neither the small nor the big bet"
    if action.kind == "fold":
        worst = "low" if VARIANTS[variant].counts_high else "high"
        return "must_open", f"the {worst} card must open"
    if options.must_open:
        return "must_open", "nobody has opened yet"
    if action.kind == "bring_in":
        return "already_open", "no bring-in is due"
    if options.to_call:
        return "must_call", f"it costs {show(options.to_call)} to stay in"
    return "nothing_to_call", "there is no bet to call"
