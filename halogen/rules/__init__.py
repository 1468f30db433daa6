"""The rule language and the engine that expands an input into a forest."""
