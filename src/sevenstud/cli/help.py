"""The text of --help. Typer's own names Python's types, and changes from version to version."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *[_name(each) for each in self.params if _is_argument(each)]]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "odds" and "equity" in self.commands:  # The page calls it so.
            ctx.fail("No such command 'odds'. Did you mean 'equity'?")
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.help) for name, each in self.commands.items()])


def _write_help(command: TyperCommand | TyperGroup, ctx: Any, formatter: Any) -> None:
    command.format_usage(ctx, formatter)
    command.format_help_text(ctx, formatter)
    sections = defaultdict(list)
    for each in command.get_params(ctx):
        usual = "Arguments" if _is_argument(each) else "Options"
        sections[getattr(each, "rich_help_panel", None) or usual].append(each)
    for heading in sorted(
        sections, key=lambda heading: (heading != "Arguments", heading != "Options")
    ):
        with formatter.section(heading):
            formatter.write_dl([(_name(each), _about(each)) for each in sections[heading]])


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _name(parameter: Any) -> str:
    value: str = parameter.metavar or parameter.name.upper()
    if _is_argument(parameter):
        return value
    names = ", ".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
    return names if parameter.is_flag else f"{names} {value}"


def _about(parameter: Any) -> str:
    about, default = parameter.help or "", parameter.default
    if parameter.required and not _is_argument(parameter):
        return f"{about} Required."
    if default is None or default == "" or isinstance(default, bool):
        return about
    return f"{about} Default: {default}"
