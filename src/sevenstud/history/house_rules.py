"""House rules as a record states them. In PHH each is a field of its name with an underscore."""

from typing import Any

from sevenstud.rules import HOUSE_RULES, Rules

NONE = "none"  # TOML has no word for it.
_RECORDED = {rule.name: rule for rule in HOUSE_RULES}
# Where a record is silent, allow whatever any house allows.
_IF_UNSTATED = {"cap": NONE, "open_pair": True}


def stated(rules: Rules) -> dict[str, Any]:
    values = {name: getattr(rules, name) for name in _RECORDED if hasattr(rules, name)}
    return {name: NONE if value is None else value for name, value in values.items()}


def taken_from(fields: dict[str, Any]) -> dict[str, Any]:
    """Remove them from a PHH hand. A value of another shape is another program's, and stays."""
    return {
        name: fields.pop(f"_{name}")
        for name, rule in _RECORDED.items()
        if f"_{name}" in fields and rule.allows(_value(fields[f"_{name}"]))
    }


def to_play_by(recorded: dict[str, Any]) -> dict[str, Any]:
    return {name: _value(value) for name, value in (_IF_UNSTATED | recorded).items()}


def _value(recorded: object) -> object:
    return None if recorded == NONE else recorded
