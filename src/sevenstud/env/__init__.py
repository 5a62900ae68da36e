"""PettingZoo environments. They need the `env` extra."""

from sevenstud.env import stud_v0

__all__ = ["stud_v0"]
