"""What poker sites write. Each site has one file, which knows its words and no rules.

Seat 0 is the lowest seat dealt in. No site gives the bring-in (see `Ledger.bring_in`). Bovada, and
iPoker's tournaments, give no stakes either (see `stakes`). Those are only the unit of a win rate,
and no net depends on them. KingsClub, Winamax and iPoker have no word for a muck, so there a loser
whose cards are not all given has mucked. WPN's jackpot fee counts as rake.
"""
