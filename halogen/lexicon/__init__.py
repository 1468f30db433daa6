"""What is known of single words: their classes, forms, first sounds and senses. The data is in grammar/lexicon."""
