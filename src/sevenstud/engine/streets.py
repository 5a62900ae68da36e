"""The streets, numbered by how many cards a player holds on each."""

STREETS = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}
