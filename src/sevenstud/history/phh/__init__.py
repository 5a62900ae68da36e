"""The Poker Hand History format, and the fields that we add to it.

Another program may use one of these names. A value of another shape, such as `_rake = "5%"`, is
ignored and kept.

_cap                   a number, or "none"
_open_pair             true or false
_muck                  true where hands that cannot win stay hidden
_board_tie             "position" or "suit"
_chip                  the smallest amount. Without it that is 1, or 0.01 if any has a fraction.
_rake                  what the house took from the pot
_cash_outs             for each: the player's number, what he took, and what he would have won
_zone_unknown          true if the time is as the site wrote it, and not UTC
_tournament            true if the amounts are tournament chips
_club_chips            true if they are a club's own chips, as at KingsClub
_revealed              `sm` actions for cards that a site revealed after a fold or a muck
_no_suits              the cards whose suits were made up, because they were given without one
_forced                the moves that a table or a site made for a player, counted from 0
_cut_off               true if the text that the hand was converted from stopped early
_contradiction         how that text disagreed with itself
_anonymous             true if the names, but for the writer's, are only seats
_stakes_guessed        true if neither the site nor the play gave the stakes
_no_boards             true if the history had no deals, so the boards come from the shows
_raises_from_bring_in  true if a raise may be measured from the bring-in, as at KingsClub
_note, _marked         the note and the mark that a library export carries
_first_file            in an export, the file that nameless players first came from
_unnumbered            true if the hand had no number before it was put in a `.phhs` file
"""
