"""Sample histories, all made up for these tests."""

from pathlib import Path

from sevenstud import history
from sevenstud.history.formats import read_text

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
RAKED = """\
PokerStars Hand #260000000001:  7 Card Stud Limit ($1/$2 USD) - 2026/03/04 18:13:43 ET
Table 'Maple II' 8-max
Seat 1: Ann ($40 in chips)
Seat 3: Bob ($40 in chips)
Seat 6: Cat ($40 in chips)
Ann: posts the ante $0.10
Bob: posts the ante $0.10
Cat: posts the ante $0.10
*** 3rd STREET ***
Dealt to Ann [Ah Ad Kc]
Dealt to Bob [9s]
Dealt to Cat [2c]
Cat: brings in for $0.50
Ann: raises $0.50 to $1
Bob: calls $1
Cat: folds
*** 4th STREET ***
Dealt to Ann [Ah Ad Kc] [8d]
Dealt to Bob [9s] [7c]
Ann: bets $1
Bob: calls $1
*** 5th STREET ***
Dealt to Ann [Ah Ad Kc 8d] [5s]
Dealt to Bob [9s 7c] [4h]
Ann: bets $2
Bob: calls $2
*** 6th STREET ***
Dealt to Ann [Ah Ad Kc 8d 5s] [Jh]
Dealt to Bob [9s 7c 4h] [2d]
Ann: checks
Bob: checks
*** RIVER ***
Dealt to Ann [Ah Ad Kc 8d 5s Jh] [6c]
Ann: bets $2
Bob: calls $2
*** SHOW DOWN ***
Ann: shows [Ah Ad Kc 8d 5s Jh 6c] (a pair of Aces)
Bob: shows [Qc Qd 9s 7c 4h 2d 3s] (a pair of Queens)
Ann collected $12.50 from pot
*** SUMMARY ***
Total pot $12.80 | Rake $0.30
Seat 1: Ann showed [Ah Ad Kc 8d 5s Jh 6c] and won ($12.50) with a pair of Aces
Seat 3: Bob showed [Qc Qd 9s 7c 4h 2d 3s] and lost with a pair of Queens
Seat 6: Cat folded on the 3rd Street
"""


def replays(text):
    return [history.replay(record) for record in read_text(text, "test.txt")]
