"""PettingZoo and Gymnasium environments. They need the `env` extra."""

from sevenstud.env import solo_v0, stud_v0

__all__ = ["solo_v0", "stud_v0"]
