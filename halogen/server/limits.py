"""The most that one request may ask for. Each input in it also has the limits of `halogen.limits`."""

BODY_BYTES = 4_000_000
INPUTS = 1_000
WANT_CHARACTERS = 5_000
ANSWER_BYTES = 64_000_000
MEMORY_BYTES = 800_000_000
"""What a worker may allocate once it has started."""
SECONDS = 10.0
"""The default for each of three waits: for the body, for a free worker, and for the work."""
CONNECTIONS = 500
