"""Converts a Penn-style tree into a fully specified input."""

from halogen.notation.structure import INSTANCE, Node
from halogen.treebank.clauses import convert_clause
from halogen.treebank.conjuncts import convert_coordination
from halogen.treebank.coordinations import CONJUNCT, COORDINATION
from halogen.treebank.draft import Draft, Filler
from halogen.treebank.heads import CLAUSES, CONJUNCTIONS, NOUN_PHRASES, head_index, is_article, is_possessive
from halogen.treebank.marks import Part, assemble, surround
from halogen.treebank.prepare import prepare
from halogen.treebank.prepositions import find_preposition
from halogen.treebank.tree import Tree
from halogen.treebank.words import SUBJECT_FORMS, convert_word

_DETERMINERS = frozenset({"DT", "WDT", "WP", "WP$", "PRP$"})


def convert(tree: Tree) -> Node:
    """The input at the `full` level, unlabelled and not yet scrambled."""
    root = _convert(prepare(tree))
    root.setdefault("punc", ["none"])
    if root.get("mood") == ["infinitive"] and not root.keys() & {"subject", "logical-subject", "anchor", "polarity"}:
        root["mood"] = ["imperative"]
    return root.freeze()


def _convert(tree: Tree) -> Draft:
    if tree.word:
        return convert_word(tree)
    if COORDINATION in tree.tags and tree.label != "VP":
        return convert_coordination(tree, _convert, _convert)
    children = tree.children
    content = [i for i, child in enumerate(children) if not child.is_punctuation]
    if tree.label in CLAUSES or tree.label == "VP":
        clause = _clause(tree, content)
        if clause is not None:
            return clause
    if len(content) == 1:
        only = _as_head(children[content[0]], tree.label)
        return surround(only, children[: content[0]], children[content[0] + 1 :])
    if is_possessive(tree) and content[0] < len(children) - 1:
        return Draft(possessor=[_owner(tree)])
    if tree.label in ("PP", "WHPP", "SBAR"):
        phrase = _prepositional(children)
        if phrase is not None:
            return phrase
    return _headed(tree.label, children)


def _clause(tree: Tree, content: list[int]) -> Draft | None:
    if tree.label != "SBAR" and (tree.label != "SBARQ" or any(child.label == "VP" for child in tree.children)):
        return convert_clause([tree] if tree.label == "VP" else tree.children, _convert)
    # A wh-phrase joins the clause that it belongs to.
    children = tree.children
    wh = next((i for i in content if children[i].label.startswith("WH")), None)
    inner = next((i for i in content if children[i].label in ("S", "SQ", "SINV") and wh is not None and i > wh), None)
    if inner is None or COORDINATION in children[inner].tags:
        return None
    return convert_clause([*children[:inner], *children[inner].children, *children[inner + 1 :]], _convert)


def _prepositional(children: list[Tree]) -> Draft | None:
    """The preposition or subordinator becomes the anchor of its object, unless it has modifiers of its own."""
    found = find_preposition(children)
    if found is None:
        return None
    preposition, before, after = found
    first = next(i for i, child in enumerate(after) if not child.is_punctuation)
    others = [child for child in before + after[first + 1 :] if not child.is_punctuation]
    if not others:
        phrase = surround(_convert(after[first]), after[:first], []).opened_by("anchor", preposition)
        return surround(phrase, before, after[first + 1 :])
    sequence = [*_modifiers(before, "premod"), Part(INSTANCE, preposition, is_head=True), *_modifiers(after, "postmod")]
    complement = next((i for i, child in enumerate(after) if child.label in NOUN_PHRASES | CLAUSES), None)
    if complement == first and isinstance(part := sequence[len(before) + 1 + first], Part):
        part.role = "object"
    return assemble(Draft(cat=["in"]), sequence)


def _as_head(tree: Tree, label: str) -> Draft:
    phrase = _convert(tree)
    if (label in NOUN_PHRASES and phrase.get("cat") == ["jj"]) or tree.label == "JJS":
        phrase.setdefault("determiner", ["none"])
    return phrase


def _modifiers(children: list[Tree], role: str) -> list[Part | Tree]:
    return [child if child.is_punctuation else Part(role, _convert(child)) for child in children]


def _headed(label: str, children: list[Tree]) -> Draft:
    """A head between its modifiers, after any leading conjunction and determiner."""
    conjuncts = [i for i, child in enumerate(children) if CONJUNCT in child.tags]
    position = conjuncts[0] if conjuncts else head_index(label, children)
    head = children[position]
    if head.word:
        phrase = _as_head(head, label)
        part = Part(INSTANCE, is_head=True)
    else:
        phrase = Draft()
        part = Part(INSTANCE, _convert(head))
    opening, rest = _opening(label, children[:position])
    if any(isinstance(item, Part) and item.role in ("determiner", "possessor") for item in opening):
        phrase.pop("determiner", None)
    sequence = [*opening, *_modifiers(rest, "premod"), part, *_modifiers(children[position + 1 :], "postmod")]
    return assemble(phrase, sequence)


def _opening(label: str, before: list[Tree]) -> tuple[list[Part | Tree], list[Tree]]:
    """The function words among the daughters before a head, with marks between them, and the daughters left over."""
    content = [i for i, child in enumerate(before) if not child.is_punctuation]
    roles: dict[int, Part] = {}
    if content and before[content[0]].label in CONJUNCTIONS:
        roles[content[0]] = Part("introconj", _function_word(before[content[0]]))
        content = content[1:]
    determiners = [i for i in content[:2] if _is_determiner(before[i], label)]
    if determiners and is_possessive(before[determiners[-1]]):
        determiners = determiners[:1]  # "a children's book"
    if determiners:
        roles[determiners[-1]] = _determiner(before[determiners[-1]])
        if determiners[-1] != content[0]:
            roles[content[0]] = Part("predet", _function_word(before[content[0]]))
    end = max(roles, default=-1) + 1
    return [roles.get(i, before[i]) for i in range(end)], before[end:]


def _is_determiner(tree: Tree, label: str) -> bool:
    if label in NOUN_PHRASES:
        return is_possessive(tree) or (bool(tree.word) and tree.label in _DETERMINERS)
    return is_article(tree)


def _determiner(tree: Tree) -> Part:
    if tree.label == "PRP$" and tree.word in SUBJECT_FORMS:
        return Part("possessor", Draft.of(SUBJECT_FORMS[tree.word], cat="nn", cat1="pronoun"))
    if is_possessive(tree) and len(tree.children) > 1:
        return Part("possessor", _owner(tree))
    return Part("determiner", "a" if tree.word == "an" else _function_word(tree))


def _owner(possessive: Tree) -> Draft:
    return _convert(Tree(possessive.label, possessive.children[:-1]))


def _function_word(tree: Tree) -> Filler:
    """A marker's value: a plain word where there is only one, and that one uninflected."""
    words = tree.leaves()
    return words[0].word if len(words) == 1 and not words[0].label.startswith(("NN", "VB")) else _convert(tree)
