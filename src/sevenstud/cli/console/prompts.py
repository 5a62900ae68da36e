"""Asking the player at the keyboard."""

import re
import sys
from collections.abc import Callable

from rich.text import Text

from sevenstud.cli.console.terminal import console, safe
from sevenstud.cli.console.typed_ahead import take_typed_ahead
from sevenstud.engine.actions import Action, Options
from sevenstud.engine.refusals import objection
from sevenstud.engine.view import View
from sevenstud.errors import StudError, quote
from sevenstud.money import Unit

_QUIT = ("q", "quit", "exit")
_RAISE = re.compile(r"(?:raise|bet|complete|r|b)? ?(?:to)? ?(.*)")
_WITH_COST = re.compile(r"(call|bring in)(?: for)? (.+)")
HELP = (
    "Type c to check, call or bring in, f to fold, and q to leave. r bets or raises; "
    "where there is a choice, add the total for this street, as in r 60, or type all-in. "
    "hint asks the coach."
)


class PlayerLeft(Exception):
    """The player has had enough."""


def ask(prompt: str, show_choices: Callable[[], None] = lambda: None) -> str:
    """What was typed before a question is no answer to it, nor is the rest of that line."""
    early = take_typed_ahead()
    if early.strip():
        print("\nWhat you typed before this question is ignored.")
    show_choices()
    line = input(prompt)
    if early.replace("\r", "\n").rpartition("\n")[2].strip():
        print("That line began before the question. Please answer again.")
        return ask(prompt, show_choices)
    if not sys.stdin.isatty():
        print(safe(line[:80]))  # A terminal would have echoed it.
    answer = " ".join(line[:200].lower().split())
    if answer in _QUIT:
        raise PlayerLeft
    return answer


def ask_yes(question: str) -> bool:
    while (answer := ask(f"{question} (y/n) ")) not in ("y", "yes", "n", "no"):
        pass
    return answer.startswith("y")


def ask_move(view: View, unit: Unit, hint: Callable[[], None]) -> Action:
    options = view.options
    assert options
    while True:
        answer = ask("> ", lambda: console.print(_menu(view, options, unit), soft_wrap=True))
        if answer == "hint":
            hint()
            continue
        if answer in ("", "?", "h", "help"):
            console.print(HELP, style="yellow")
            continue
        try:
            return typed_move(answer, view, unit)
        except StudError as error:
            help_note = " Type ? for help." * (error.code == "bad_action")
            console.print(safe(error.message) + help_note, style="yellow")


def typed_move(typed: str, view: View, unit: Unit) -> Action:
    """Return the legal move that these words name, or raise why there is none."""
    options = view.options
    assert options
    action = _meaning(" ".join(typed.lower().split()), view, options, unit)
    if not options.allows(action):
        raise _refusal(view, options, action, unit)
    return action


def _refusal(view: View, options: Options, action: Action, unit: Unit) -> StudError:
    """The engine calls every bet a raise, as `Action` does. The menu follows, with what is open."""
    code, fault = objection(options, action, unit.show, variant=view.rules.variant)
    if action.to is not None and options.raise_to and view.raise_kind != "raise":
        totals = options.raise_to
        if isinstance(totals, range) and len(totals) > 1:
            allowed = f"from {unit.show(totals[0])} to {unit.show(totals[-1])}"
        else:
            allowed = " or ".join(map(unit.show, totals))
        fault = f"{_raise_verb(view)} {unit.show(action.to)}: it must be {allowed}"
    return StudError(code, f"Cannot {fault}.")


def _raise_verb(view: View) -> str:
    return "bet" if view.raise_kind == "bet" else f"{view.raise_kind} to"


def _menu(view: View, options: Options, unit: Unit) -> Text:
    assert view.seat is not None
    me, show, totals = view.seats[view.seat], unit.show, options.raise_to
    stay = f"{options.stay} {show(options.to_call)}" if options.to_call else "check"
    moves = [("c", stay + (" (all-in)" if options.to_call == me.stack else ""))]
    verb = _raise_verb(view)
    if isinstance(totals, range) and len(totals) > 1:
        already = f" ({show(me.bet)} is in)" if me.bet else ""
        moves.append(("r AMOUNT", f"{verb} {show(totals[0])}-{show(totals[-1])}{already}"))
        moves.append(("a", f"all-in {show(me.stack)}"))
    else:
        for total in totals:
            notes = [f"costs {show(total - me.bet)}"] if me.bet else []
            notes += ["all-in"] if total - me.bet == me.stack else []
            key = "r" if total == totals[0] else f"r {unit.value(total)}"
            aside = f" ({', '.join(notes)})" if notes else ""
            moves.append((key, f"{verb} {show(total)}{aside}"))
    if options.may_fold:
        moves.append(("f", "fold"))
    return Text("  ").join(Text.assemble((f"[{key}]", "bold cyan"), f" {w}") for key, w in moves)


def _meaning(answer: str, view: View, options: Options, unit: Unit) -> Action:
    assert view.seat is not None
    me = view.seats[view.seat]
    typed, answer = answer, answer.replace("-in", " in").replace("_", " ").strip("[] ")
    if (stated := _WITH_COST.fullmatch(answer)) and unit.parse(stated[2]) == options.to_call:
        answer = stated[1]
    if answer in ("f", "fold"):
        return Action.fold()
    if answer in ("c", "call"):
        return options.stay
    if answer in ("k", "x", "check"):
        return Action.check()
    if answer in ("bring in", "bringin", "bring"):
        return Action.bring_in()
    if answer in ("a", "all in", "allin", "all"):
        return options.stay if options.to_call == me.stack else Action.raise_to(me.bet + me.stack)
    raised = _RAISE.fullmatch(answer)
    if raised and not raised[1] and answer not in ("", "to"):
        if not options.raise_to:
            raise StudError("cannot_raise", "No bet or raise is open to you.")
        return Action.raise_to(options.raise_to[0])
    if raised and not stated and any(char.isdigit() for char in raised[1]):
        return Action.raise_to(unit.parse(raised[1]))
    raise StudError("bad_action", f"{quote(typed)} is not a move here.")
