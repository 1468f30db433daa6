"""The same sentences for halogen, pyrealb and simplenlg. Each builder imports its own library only."""

import itertools
import random
from typing import NamedTuple

NOUNS = ["dog", "farmer", "nurse", "pilot", "child", "woman", "teacher", "engine", "bird", "officer", "artist", "city"]
VERBS = ["see", "chase", "find", "watch", "follow", "help", "carry", "push", "leave", "take", "hold", "bring"]
ADJECTIVES = [None, "old", "small", "angry", "green"]


class Sentence(NamedTuple):
    subject: str
    plural: bool
    verb: str
    tense: str
    negated: bool
    perfect: bool
    adjective: str | None
    object: str


def sentences(count):
    """Distinct sentences, in a fixed random order."""
    choices = (False, True)
    every = list(
        itertools.product(NOUNS, choices, VERBS, ("present", "past", "future"), choices, choices, ADJECTIVES, NOUNS)
    )
    return [Sentence(*each) for each in random.Random(0).sample(every, count)]


def halogen_input(sentence):
    modifier = {"premod": sentence.adjective} if sentence.adjective else {}
    number = "plural" if sentence.plural else "singular"
    return {
        "instance": sentence.verb,
        "tense": sentence.tense,
        "taxis": "perfect" if sentence.perfect else "none",
        **({"polarity": "-"} if sentence.negated else {}),
        "subject": {"instance": sentence.subject, "determiner": "the", "number": number},
        "object": {"instance": sentence.object, "determiner": "a", **modifier},
    }


def with_halogen():
    import halogen

    realizer = halogen.Realizer(plain=True)
    return lambda sentence: realizer.generate(halogen_input(sentence)).realizations[0].text


def with_pyrealb():
    from pyrealb import NP, VP, A, D, N, S, V, loadEn

    loadEn()
    tenses = {"present": "p", "past": "ps", "future": "f"}

    def say(sentence):
        subject = NP(D("the"), N(sentence.subject).n("p" if sentence.plural else "s"))
        modifier = [A(sentence.adjective)] if sentence.adjective else []
        clause = S(subject, VP(V(sentence.verb).t(tenses[sentence.tense]), NP(D("a"), *modifier, N(sentence.object))))
        if sentence.negated or sentence.perfect:
            clause.typ({"neg": sentence.negated, "perf": sentence.perfect})
        return clause.realize().strip()

    return say


def with_simplenlg():
    from simplenlg import Feature, Lexicon, NLGFactory, Realiser, Tense

    lexicon = Lexicon.getDefaultLexicon()
    factory, realiser = NLGFactory(lexicon), Realiser(lexicon)

    def say(sentence):
        subject, thing = (
            factory.createNounPhrase("the", sentence.subject),
            factory.createNounPhrase("a", sentence.object),
        )
        subject.setPlural(sentence.plural)
        if sentence.adjective:
            thing.addPreModifier(sentence.adjective)
        clause = factory.createClause(subject, sentence.verb, thing)
        clause.setFeature(Feature.TENSE, Tense[sentence.tense.upper()])
        clause.setFeature(Feature.NEGATED, sentence.negated)
        clause.setFeature(Feature.PERFECT, sentence.perfect)
        return realiser.realiseSentence(clause)

    return say


REALIZERS = {"pyrealb": with_pyrealb, "simplenlg": with_simplenlg, "halogen": with_halogen}
FIRST = Sentence("dog", False, "chase", "past", False, False, None, "bird")
