"""PettingZoo and Gymnasium environments. They need `pip install gymnasium pettingzoo`."""

from sevenstud.env import solo_v0, stud_v0

__all__ = ["solo_v0", "stud_v0"]
