"""Why this sentence? The rules, the choices, the scores and the forest behind it."""
