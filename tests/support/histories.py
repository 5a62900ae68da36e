"""Sample histories, all made up for these tests."""

from pathlib import Path

from sevenstud import history
from sevenstud.history.files import read_text

HANDS = Path(__file__).with_name("hands")
STARS, TILT = ((HANDS / name).read_text("utf-8") for name in ("pokerstars.txt", "full-tilt.txt"))
BOTH = STARS + TILT
LOW_HANDS = HANDS.with_name("low_hands")
LOWS = "\n\n".join(
    (LOW_HANDS / name).read_text("utf-8") for name in ("pokerstars.txt", "full-tilt.txt")
)
HAND = """\
variant = 'F7S'
antes = [5, 5, 5]
bring_in = 10
small_bet = 20
big_bet = 40
starting_stacks = [500, 500, 500]
actions = [
  'd dh p1 AcAd2c', 'd dh p2 ????3c', 'd dh p3 ????4c',
  'p1 pb', 'p2 cbr 20 # completes', 'p3 f', '', 'p1 cc',
  'd dh p1 9h', 'd dh p2 8h', 'p1 cbr 20', 'p2 cc',
  'd dh p1 9s', 'd dh p2 8s', 'p1 cc', 'p2 cc',
  'd dh p1 4d', 'd dh p2 5d', 'p1 cc', 'p2 cc',
  'd dh p1 7h', 'd dh p2 ??', 'p1 cc', 'p2 cc',
  'p2 sm KdKc3c8h8s5d7s', 'p1 sm -',
]
players = ['Ada', 'Bén', 'Noa']
finishing_stacks = [550, 455, 495]
"""


def replays(text):
    return [history.replay(record) for record in read_text(text, "test.txt")]
