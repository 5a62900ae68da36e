"""From the settings that a host sends to a game's stakes, structure and mix."""

from collections.abc import Callable
from dataclasses import replace

from sevenstud.bots.registry import kind_of
from sevenstud.errors import BadValue, blaming
from sevenstud.rules import VARIANT_NAMES, FixedLimit, Limit
from sevenstud.server.copying import copy_as
from sevenstud.server.games.game import Game, check_stack, new_game
from sevenstud.stakes import DEFAULT_STAKES, Stakes, parse_stakes, usual_stack
from sevenstud.table.cash import CashGame
from sevenstud.table.rotation import Rotation
from sevenstud.table.structure import Level, Structure
from sevenstud.wire.settings import Changes, LevelSettings, NewTable, TournamentSettings

USUAL_LEVEL_MINUTES = 10
RE_ENTRY_LEVELS = 3  # where re-entries are asked for, and no last level for them


def game_from(settings: NewTable) -> Game:
    rotation = _rotation(settings)
    stakes = parse_stakes(
        settings.stakes,
        limit=Limit.of(no_limit=settings.no_limit),
        ante=settings.ante,
        bring_in=settings.bring_in,
        stack=settings.stack,
        variant=settings.variant or (rotation.variants[0] if rotation else "high"),
        **settings.house_rules(),
    )
    structure = None
    if settings.tournament:
        stakes, structure = _structure(settings.tournament, stakes)
    game = new_game(
        stakes,
        seats=settings.seats,
        timer=settings.timer,
        pause=settings.pause,
        rotation=rotation,
        structure=structure,
    )
    return replace(game, time_bank=settings.time_bank, hints=settings.hints)


def with_changes(game: Game, changes: Changes) -> Game:
    with blaming("tournament"):
        if changes.tournament and not game.tournament:
            raise BadValue("bad_rules", "A cash game cannot become a tournament.")
    if changes.timer is not None:
        game = replace(game, timer=changes.timer)
    if changes.time_bank not in (None, game.time_bank):
        game = replace(game, time_bank=changes.time_bank or 0, banks_used={})
    if not changes.model_dump(exclude={"timer", "time_bank"}, exclude_none=True):
        return game
    stakes, structure = _at_level(changes, game.stakes, changes.stack), None
    if changes.muck is not None:
        stakes = replace(stakes, rules=replace(stakes.rules, muck=changes.muck))
    if changes.tournament:
        stakes, structure = _structure(changes.tournament, stakes)
    if changes.stack is None and "stack" in changes.model_fields_set:
        stakes = replace(stakes, stack=usual_stack(stakes.rules))
    check_stack(stakes)
    if isinstance(contest := game.contest, CashGame):
        return game.with_contest(contest.change_stakes(stakes.rules, stakes.stack))
    structure = structure or contest.structure.beginning_at(Level.of(stakes.rules))
    return game.with_contest(contest.restructure(structure, stakes.rules, stakes.stack))


def settings_of(structure: Structure) -> TournamentSettings:
    """For a planned one, which is in whole chips."""
    levels = [
        LevelSettings(
            stakes=f"{level.small_bet}/{level.big_bet}" if level.big_bet else None,
            ante=level.ante,
            bring_in=level.bring_in,
        )
        for level in structure.levels
    ]
    return copy_as(TournamentSettings, structure, levels=levels, prizes=list(structure.prizes))


def _at_level(level: LevelSettings, was: Stakes, stack: int | str | None = None) -> Stakes:
    """What is left out follows from the amounts before it, or with none stays as it `was`."""
    rules, show = was.rules, was.unit.show
    text, ante, bring_in = level.stakes, level.ante, level.bring_in
    if text is None and (ante is None or isinstance(rules, FixedLimit)):
        bring_in = rules.bring_in if bring_in is None else bring_in
    if text is None:
        ante = rules.ante if ante is None else ante
    if text is None and isinstance(rules, FixedLimit):
        text = f"{show(rules.small_bet)}/{show(rules.big_bet)}"
    typed = parse_stakes(
        DEFAULT_STAKES if text is None else text,
        limit=rules.limit,
        ante=ante,
        bring_in=bring_in,
        stack=was.stack if stack is None else stack,
        unit=was.unit,
    )
    return replace(typed, rules=Level.of(typed.rules).applied_to(rules))


def _structure(asked: TournamentSettings, stakes: Stakes) -> tuple[Stakes, Structure]:
    """Return the stakes of the first level too."""
    levels = _levels(asked.levels, stakes)
    _check_structure(asked)
    structure = Structure(
        levels=tuple(levels or [Level.of(stakes.rules)]),
        level_minutes=None if asked.level_hands else asked.level_minutes or USUAL_LEVEL_MINUTES,
        level_hands=asked.level_hands,
        break_every=asked.break_every,
        break_minutes=asked.break_minutes,
        late_levels=asked.late_levels or (RE_ENTRY_LEVELS if asked.re_entries else 0),
        re_entries=asked.re_entries,
        prizes=tuple(asked.prizes),
        fill_to=asked.fill_to,
        bot=kind_of(asked.bot),
    )
    return replace(stakes, rules=structure.level(1).applied_to(stakes.rules)), structure


def _levels(asked: list[LevelSettings], stakes: Stakes) -> list[Level]:
    levels: list[Level] = []
    for place, typed in enumerate(asked):
        with blaming(f"levels.{place}"):
            stakes = _at_level(typed, stakes)
        levels.append(Level.of(stakes.rules))
    # An amount that we worked out gives way to its neighbours, so only a typed one is refused.
    for place in reversed(range(len(levels) - 1)):
        levels[place] = _fitted(levels[place], asked[place], min, levels[place + 1])
    for place in range(1, len(levels)):
        levels[place] = _fitted(levels[place], asked[place], max, levels[place - 1])
        with blaming(f"levels.{place}"):
            if levels[place].is_below(levels[place - 1]):
                message = f"Level {place + 1} has an amount below that of level {place}."
                raise BadValue("bad_rules", message, "falling_level")
    return levels


def _fitted(
    level: Level, typed: LevelSettings, bound: Callable[[int, int], int], beside: Level
) -> Level:
    return level._replace(
        ante=bound(level.ante, beside.ante) if typed.ante is None else level.ante,
        bring_in=bound(level.bring_in, beside.bring_in)
        if typed.bring_in is None
        else level.bring_in,
    )


def _check_structure(asked: TournamentSettings) -> None:
    with blaming("level_hands"):
        if asked.level_minutes and asked.level_hands:
            raise BadValue("bad_rules", "Give level_minutes or level_hands, and not both.")
    with blaming("re_entries"):
        if asked.re_entries and asked.late_levels == 0:
            message = "Re-entries need some late_levels to be made in."
            raise BadValue("bad_rules", message, "no_late_entry")
    with blaming("prizes"):
        if asked.prizes and (sum(asked.prizes) != 100 or min(asked.prizes) < 1):
            message = "Each prize must be at least 1, and together they must make 100."
            raise BadValue("bad_rules", message, "prizes_total")
        if asked.prizes != sorted(asked.prizes, reverse=True):
            message = "No prize may be larger than the one before it."
            raise BadValue("bad_rules", message, "prizes_order")


def _rotation(settings: NewTable) -> Rotation | None:
    if settings.mix is None and not settings.dealers_choice:
        return None
    variants = VARIANT_NAMES if settings.mix is None else tuple(dict.fromkeys(settings.mix))
    with blaming("mix"):
        if len(variants) < 2:
            raise BadValue("bad_rules", "A mix takes two games or more.", "too_few_games")
        if settings.variant not in (None, *variants):
            raise BadValue("bad_rules", f"The mix must have {settings.variant}, to begin with it.")
    return Rotation(variants=variants, dealers_choice=settings.dealers_choice)
