"""Finds the role of each daughter of a clause, from its function tags, its label and its place."""

from halogen.treebank.heads import CLAUSES, CONJUNCTIONS, NOUN_PHRASES
from halogen.treebank.prepare import ADVERBIAL, DISPLACED
from halogen.treebank.tree import Tree
from halogen.treebank.verbs import VerbGroup, is_negation
from halogen.treebank.words import straight

AUXILIARY = "auxiliary"
"""The role of a word that the clause's properties stand for."""
VERB = "verb"
AGENT = "agent"
"""The role of a passive's by-phrase."""
UNSHIFTED_DATIVE = "unshifted-dative"

_COMPLEMENTIZERS = frozenset({"that", "whether", "if"})
_DATIVE_TAGS = {"to": "DTV", "for": "BNF"}


class Roles:
    """The surface role of each daughter, and the properties that their order shows."""

    def __init__(self, group: VerbGroup) -> None:
        self.group = group
        self.extraposed: Tree | None = None
        self.of: dict[Tree, str] = dict.fromkeys(group.auxiliaries, AUXILIARY)
        self.properties = dict(group.properties)
        if group.main:
            self.of[group.main] = VERB
        self.daughters = [
            daughter for daughter in group.daughters if daughter in self.of or not daughter.is_punctuation
        ]
        verbs = [self.daughters.index(verb) for verb in group.verbs]
        subject = self._find_subject(verbs)
        if verbs:
            self._find_negation(verbs, subject)
        # The span from the subject, or the first verb, to the last of them.
        middle = verbs if subject is None else [*verbs, subject]
        start, end = (min(middle), max(middle) + 1) if middle else (0, 0)
        self._assign_front(self.daughters[:start])
        self._assign(self.daughters[start:end], "withinmod")
        self._assign_back([daughter for daughter in self.daughters[end:] if daughter not in self.of])

    @property
    def is_finite(self) -> bool:
        return "tense" in self.properties

    @property
    def is_passive(self) -> bool:
        return self.properties.get("voice") == "passive"

    @property
    def has_postmodifiers(self) -> bool:
        return "postmod" in self.of.values()

    def _assign(self, daughters: list[Tree], role: str) -> None:
        for daughter in daughters:
            self.of.setdefault(daughter, role)

    def _find_subject(self, verbs: list[int]) -> int | None:
        free = [i for i, daughter in enumerate(self.daughters) if daughter not in self.of]
        expletives = [i for i in free if is_expletive(self.daughters[i])]  # GUM tags the noun after "there is".
        tagged = expletives or [i for i in free if "SBJ" in self.daughters[i].tags]
        before = [i for i in tagged or self._untagged_subjects(free, verbs) if not verbs or i < verbs[0]]
        subject = before[-1] if before else tagged[0] if tagged else None
        if subject is None:
            return None
        self.of[self.daughters[subject]] = "subject"
        if verbs and subject > verbs[0]:
            after_first = (len(verbs) > 1 and subject < verbs[1]) or not self.group.main
            inverted = after_first or (len(verbs) == 1 and self.group.root == "be")
            self.properties["subject-position"] = "post-aux" if inverted else "post-vp"
            self.properties.pop("emphasis", None)
        elif verbs:
            self.properties["subject-position"] = "default"
        return subject

    def _untagged_subjects(self, free: list[int], verbs: list[int]) -> list[int]:
        """Noun phrases before the verb, or a wh-phrase whose finite clause has no other subject."""
        before = [i for i in free if verbs and i < verbs[0] and not self.daughters[i].tags & ADVERBIAL]
        nouns = [i for i in before if self.daughters[i].label == "NP" and DISPLACED not in self.daughters[i].tags]
        return nouns or [i for i in before if self.daughters[i].label == "WHNP" and self.is_finite]

    def _find_negation(self, verbs: list[int], subject: int | None) -> None:
        """Finds a "not" where the grammar puts one: after the first auxiliary, or before a non-finite verb group."""
        if not self.is_finite and "emphasis" not in self.properties:
            places = [verbs[0] - 1] if verbs[0] and "mood" in self.properties else []
        elif len(verbs) > 1:
            places = list(range(verbs[0] + 1, verbs[1]))
        elif self.group.root == "be" or not self.group.main:
            places = [verbs[0] + 1, *([subject + 1] if subject == verbs[0] + 1 else [])]
        else:
            places = []
        for place in places:
            if place < len(self.daughters) and is_negation(negation := self.daughters[place]):
                if straight(negation.word) == "n't":
                    self.properties["contraction"] = "negation"
                self.properties.setdefault("contraction", "none")
                self.of[negation] = AUXILIARY
                self.properties["polarity"] = "-"
                self.properties.pop("emphasis", None)
                return

    def _assign_front(self, daughters: list[Tree]) -> None:
        if daughters and daughters[0].label in CONJUNCTIONS:
            self.of.setdefault(daughters[0], "introconj")
        free = [daughter for daughter in daughters if daughter not in self.of]
        if free and DISPLACED in free[0].tags:
            self.of[free[0]] = "topic"
        self._assign(free, "premod")

    def _assign_back(self, daughters: list[Tree]) -> None:
        arguments = self._arguments(daughters)
        particle = next((daughter for daughter in daughters if daughter.label in ("PRT", "RP")), None)
        if particle:
            arguments = self._with_particle(particle, arguments, daughters)
        first = daughters.index(next(iter(arguments))) if arguments else 0
        if first and self._is_heavy_object(arguments, daughters):
            self.extraposed = daughters[-1]
            self.of[daughters[-1]] = "object"
        else:
            self._assign(daughters[:first], "withinmod")
            # An argument that a modifier parts from the ones before it is left to be a modifier too.
            for daughter in daughters[first:]:
                if daughter not in arguments:
                    break
                self.of[daughter] = arguments[daughter]
        self._find_prepositional_arguments([daughter for daughter in daughters if daughter not in self.of])
        self._assign(daughters, "postmod")

    def _is_heavy_object(self, arguments: dict[Tree, str], daughters: list[Tree]) -> bool:
        return arguments == {daughters[-1]: "object"} and self.group.root != "be"

    def _arguments(self, daughters: list[Tree]) -> dict[Tree, str]:
        """The dative, object and predicate, as far as they come in that order."""
        plain = [daughter for daughter in daughters if not daughter.tags & ADVERBIAL or "PRD" in daughter.tags]
        predicate = next((daughter for daughter in plain if self._is_predicate(daughter)), None)
        plain = plain[: plain.index(predicate)] if predicate else plain
        nouns = [daughter for daughter in plain if daughter.label in NOUN_PHRASES][:2]
        if len(nouns) == 2 and self.group.daughters.index(nouns[1]) == self.group.daughters.index(nouns[0]) + 1:
            found = {nouns[0]: "dative", nouns[1]: "object"} if not self.is_passive else {nouns[0]: "object"}
        elif nouns:
            found = {nouns[0]: "object"}
        else:
            clauses = [daughter for daughter in plain if _is_complement(daughter)]
            found = {clauses[0]: "object"} if clauses and not self.is_passive and not predicate else {}
        return found | {predicate: "predicate"} if predicate else found

    def _is_predicate(self, daughter: Tree) -> bool:
        if "PRD" in daughter.tags or daughter.label == "ADJP":
            return True
        if daughter.label == "S" and len(daughter.children) == 1 and "PRD" in daughter.children[0].tags:
            return True
        return self.group.root == "be" and daughter.label in ("NP", "UCP")

    def _with_particle(self, particle: Tree, arguments: dict[Tree, str], daughters: list[Tree]) -> dict[Tree, str]:
        position = daughters.index(particle)
        before = [role for daughter, role in arguments.items() if daughters.index(daughter) < position]
        precedes_dative = "dative" in arguments.values() and not before
        if precedes_dative or "predicate" in before or len(particle.children) > 1:
            return arguments
        if "object" in arguments.values():
            self.properties["particle-position"] = "after-object" if "object" in before else "before-object"
        together = arguments | {particle: "particle"}
        return {daughter: together[daughter] for daughter in daughters if daughter in together}

    def _find_prepositional_arguments(self, daughters: list[Tree]) -> None:
        for daughter in daughters:
            if daughter.label != "PP" or len(daughter.children) < 2:
                continue
            preposition, *rest = daughter.children
            taken = set(self.of.values())
            is_agent = preposition.word == "by" and _may_be_agent(daughter, rest[0])
            if is_agent and self.is_passive and AGENT not in taken:
                self.of[daughter] = AGENT
            is_dative = _DATIVE_TAGS.get(preposition.word) in daughter.tags
            has_dative = taken & {UNSHIFTED_DATIVE, "dative"} or (self.is_passive and "object" in taken)
            if is_dative and not has_dative:
                self.of[daughter] = UNSHIFTED_DATIVE


def _may_be_agent(phrase: Tree, complement: Tree) -> bool:
    """A by-phrase that is tagged as the agent, or is a noun phrase with no tag to say otherwise."""
    return "LGS" in phrase.tags | complement.tags or (complement.label == "NP" and not phrase.tags)


def is_expletive(daughter: Tree) -> bool:
    return [child.label for child in daughter.children] == ["EX"]


def _is_complement(daughter: Tree) -> bool:
    """Whether a clause after a verb is its object. Without function tags, its first word tells."""
    if daughter.label not in CLAUSES or "CLR" in daughter.tags:
        return False
    first = daughter.children[0]
    return first.label != "IN" or first.word in _COMPLEMENTIZERS
