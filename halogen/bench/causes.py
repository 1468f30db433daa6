"""Names the likeliest cause of a mismatch, from the tokens that differ."""

from collections import Counter

from halogen.bench.trials import Trial
from halogen.lexicon.roots import root

_DETERMINERS = frozenset({"the", "a", "an", "any", "some"})
_AUXILIARIES = frozenset(
    {
        *("be", "am", "is", "are", "was", "were", "been", "being", "have", "has", "had", "having", "do", "does", "did"),
        *("should", "would", "could", "may", "might", "must", "can", "will", "shall", "ca", "wo", "to", "by", "that"),
        *("not", "n't", "'s", "'re", "'m", "'ve", "'d", "'ll"),
    }
)
_FORMS = ("plural", "third-singular", "past", "past-participle", "present-participle")


def cause(trial: Trial) -> str:
    """Of several causes, the gravest: a wrong word comes before a wrong order."""
    if trial.error is not None:
        return "no output"
    if trial.fell_back:
        return "no rule for a node"
    if "".join(trial.reference) == "".join(trial.output):
        return "tokenization"
    missing, extra = Counter(trial.reference) - Counter(trial.output), Counter(trial.output) - Counter(trial.reference)
    differing = missing.keys() | extra.keys()
    if not differing:
        return "word order"
    words = {token for token in differing if any(map(str.isalnum, token))}
    content = words - _DETERMINERS - _AUXILIARIES
    if content:
        inflected = all(_is_among(word, extra if word in missing else missing) for word in content)
        return "inflection" if inflected else "other words"
    if words - _DETERMINERS:
        return "auxiliaries and function words"
    return "determiners" if words else "punctuation"


def _is_among(word: str, others: Counter[str]) -> bool:
    """Whether another form of the word is among the others."""
    return any(_roots(word) & _roots(other) for other in others)


def _roots(word: str) -> set[str]:
    return {word, *filter(None, (root(word, form) for form in _FORMS))}
