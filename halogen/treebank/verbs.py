"""Flattens a clause's verb phrases, and reads its auxiliaries as properties."""

from dataclasses import dataclass, field

from halogen.lexicon.inflection import inflect
from halogen.treebank.coordinations import COORDINATION
from halogen.treebank.heads import VERBS
from halogen.treebank.tree import Tree
from halogen.treebank.words import form_properties, straight, verb_root

_PASSIVE = "PASSIVE"
"""The form that the passive's "be" asks for."""

_MODALS = {
    **{modal: modal for modal in ("should", "would", "could", "may", "might", "must", "can", "will", "shall")},
    **{"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would", "ought": "ought"},
}
_VERB_TAGS = VERBS | {"MD", "TO"}
_MISTAGGED = frozenset({"NN", "NNS", "JJ", "POS"})

# The auxiliaries in their order in a verb group: the verb, the forms that follow it, and what the two mean.
_CHAIN = (
    ("have", ("VBN", "VBD"), "taxis", "perfect", "VBN"),
    ("be", ("VBG",), "aspect", "continuous", "VBG"),
    ("be", ("VBN", "VBD"), "voice", "passive", _PASSIVE),
)


@dataclass(slots=True)
class VerbGroup:
    """A clause with its verb phrases flattened."""

    daughters: list[Tree]
    auxiliaries: list[Tree] = field(default_factory=list)
    main: Tree | None = None
    """The main verb, or a coordination of verb phrases."""
    root: str | None = None
    properties: dict[str, str] = field(default_factory=dict)
    form: str | None = None
    """The tag of the form that the last auxiliary asks for."""

    @property
    def verbs(self) -> list[Tree]:
        return [*self.auxiliaries, self.main] if self.main else self.auxiliaries


def read_verb_group(daughters: list[Tree], form: str | None = None) -> VerbGroup:
    """Takes the verbs from left to right. `form` is what an auxiliary shared with other conjuncts asks for."""
    group = VerbGroup(list(daughters))
    verb = _next_verb(group.daughters, 0)
    if verb is None:
        return group
    group.properties = {"taxis": "none", "aspect": "simple", "voice": "active"}
    verb = _read_first(group, verb, form)
    for auxiliary, followers, name, value, asked in _CHAIN:
        if verb and verb.word and _may_be(verb, auxiliary, group) and _following_form(group, verb) in followers:
            group.properties[name] = value
            verb = _take_auxiliary(group, verb, asked)
    if group.properties.get("mood") == "past-participle" and not group.auxiliaries:
        group.properties["voice"], group.form = "passive", _PASSIVE
    group.main = verb
    if verb and verb.word:
        group.root = verb_root(verb)[0]
    return group


def _read_first(group: VerbGroup, verb: Tree, form: str | None) -> Tree | None:
    """Reads mood, tense and any modal, "to" or "do" from the first verb. Gives the first verb that is none of those."""
    first = _first_word(verb)
    word = straight(first.word)
    if first.label == "TO" and word == "to":
        group.properties["mood"] = "infinitive-to"
        return _take_auxiliary(group, verb, "VB") if verb.word else _unshared(group, verb)
    if word in _MODALS and first.label == "MD":
        group.properties |= {"mood": "indicative", "tense": "present"}
        if not verb.word:
            return verb
        group.properties["modal"] = _MODALS[word]
        _note_contraction(group, word)
        return _take_auxiliary(group, verb, "VB") if word != "ought" else _take_ought(group, verb)
    root, tag = verb_root(first)
    # The treebanks confuse the past with the past participle, where the two are spelt alike.
    if tag == "VBD" and form == _PASSIVE and first.word in inflect(root, "past-participle"):
        tag = "VBN"
    elif tag == "VBN" and _has_subject_and_object(group, verb) and first.word in inflect(root, "past"):
        tag = "VBD"
    if tag != form and not (form and {tag, form} in ({"VB", "VBP"}, {"VBD", "VBN"})):
        group.properties |= form_properties(first.word, tag)
    if not verb.word:
        return verb
    _note_contraction(group, word)
    if root == "do" and tag in ("VB", "VBP", "VBZ", "VBD") and _supports(group, verb):
        group.properties["emphasis"] = "+"
        if group.properties.get("mood") == "infinitive":
            group.properties["mood"] = "imperative"
        return _take_auxiliary(group, verb, "VB")
    return verb


def _has_subject_and_object(group: VerbGroup, verb: Tree) -> bool:
    position = group.daughters.index(verb)
    before, after = group.daughters[:position], group.daughters[position + 1 : position + 2]
    return any("SBJ" in daughter.tags for daughter in before) and any(d.label == "NP" and not d.tags for d in after)


def _unshared(group: VerbGroup, coordination: Tree) -> Tree:
    """In "to come and to go" each conjunct has a "to" of its own, so the clause itself says none."""
    group.properties["mood"] = "infinitive"
    return coordination


def _note_contraction(group: VerbGroup, word: str) -> None:
    if word.startswith("'"):
        group.properties["contraction"] = "auxiliary"


def _take_auxiliary(group: VerbGroup, verb: Tree, form: str) -> Tree | None:
    group.auxiliaries.append(verb)
    group.form = form
    return _next_verb(group.daughters, group.daughters.index(verb) + 1)


def _take_ought(group: VerbGroup, verb: Tree) -> Tree | None:
    """The treebank gives "ought" an infinitive clause, whose "to" belongs to the modal."""
    for i, daughter in enumerate(group.daughters):
        if daughter.label == "S" and i > group.daughters.index(verb) and len(daughter.children) == 1:
            group.daughters[i] = daughter.children[0]
            break
    following = _take_auxiliary(group, verb, "VB")
    return _take_auxiliary(group, following, "VB") if following and following.word == "to" else following


def _supports(group: VerbGroup, do: Tree) -> bool:
    """Whether "do" is an auxiliary: before another verb, or before "not" where the verb is left out."""
    after = group.daughters[group.daughters.index(do) + 1 :]
    return _following_form(group, do) in ("VB", "VBP") or (
        _following_form(group, do) is None and any(is_negation(daughter) for daughter in after[:2])
    )


def is_negation(tree: Tree) -> bool:
    return straight(tree.word) in ("not", "n't")


def _may_be(verb: Tree, auxiliary: str, group: VerbGroup) -> bool:
    if straight(verb.word) != "'s":
        return verb_root(verb)[0] == auxiliary
    # "It's been" and "he's got" are perfects, as is any past participle with an object; "it's made" is a passive.
    following = _following(group, verb)
    perfect = following is not None and (
        _first_word(following).word in ("been", "got")
        or any(c.label == "NP" and not c.tags for c in following.children)
    )
    return auxiliary == "be" or perfect


def _following(group: VerbGroup, verb: Tree) -> Tree | None:
    after = group.daughters[group.daughters.index(verb) + 1 :]
    return next((daughter for daughter in after if daughter.label == "VP" or daughter.label in VERBS), None)


def _following_form(group: VerbGroup, verb: Tree) -> str | None:
    following = _following(group, verb)
    if following is None:
        return None
    first = _first_word(following)
    return verb_root(first)[1] if first.label in VERBS | _MISTAGGED else first.label


def _first_word(tree: Tree) -> Tree:
    """The first verb of a verb phrase or of its first conjunct; any word of it, if it has no verb."""
    while not tree.word:
        position = _verb_position(tree.children, 0, tree.label == "VP")
        tree = tree.children[position or 0]
    return tree


def _verb_position(daughters: list[Tree], start: int, in_verb_phrase: bool) -> int | None:
    for i in range(start, len(daughters)):
        if daughters[i].label == "VP" or daughters[i].label in _VERB_TAGS:
            return i
    if in_verb_phrase:
        return next((i for i, daughter in enumerate(daughters) if daughter.word and daughter.label in _MISTAGGED), None)
    return None


def _is_fronted(phrase: Tree, after: list[Tree]) -> bool:
    """Whether a verb phrase, such as that of "Also rising were bonds", precedes the clause's own."""
    if phrase.word or _verb_position(after, 0, in_verb_phrase=False) is None:
        return False
    return bool(phrase.tags & {"TPC", "PRD"}) or any("SBJ" in daughter.tags for daughter in after)


def _next_verb(daughters: list[Tree], start: int) -> Tree | None:
    """Opens up verb phrases in place until it comes to a verb, or to a coordination of them."""
    position = _verb_position(daughters, start, in_verb_phrase=False)
    while position is not None and _is_fronted(daughters[position], daughters[position + 1 :]):
        position = _verb_position(daughters, position + 1, in_verb_phrase=False)
    while position is not None and not daughters[position].word and COORDINATION not in daughters[position].tags:
        opened = daughters[position].children
        inside = _verb_position(opened, 0, in_verb_phrase=True)
        daughters[position : position + 1] = opened
        position = None if inside is None else position + inside
    return None if position is None else daughters[position]
