"""The solver's inner loops. `solver/plain.py` does the same work, slowly and in few words.

Betting is walked for sixteen holdings at a time, and showdowns are settled for sixteen moves at a
time. `transpose` turns the one into the other.
"""
