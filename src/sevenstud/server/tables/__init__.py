"""Games in memory, with their locks, clocks and sockets."""
