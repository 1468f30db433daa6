"""Word classes, inflection and concepts, from the data in grammar/lexicon."""
