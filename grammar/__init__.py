"""English as data: rule files and the lexicon."""
