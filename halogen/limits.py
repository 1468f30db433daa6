"""The most that one input may ask for."""

INPUT_BYTES = 1_000_000
NODES = 5_000
DEPTH = 200
BEST = 10_000
