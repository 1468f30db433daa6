"""Converts a clause: surface roles become logical ones, and function words become properties."""

from collections.abc import Callable

from halogen.notation.structure import INSTANCE
from halogen.treebank.conjuncts import convert_coordination
from halogen.treebank.draft import Draft, Filler
from halogen.treebank.marks import Part, assemble
from halogen.treebank.roles import AGENT, AUXILIARY, UNSHIFTED_DATIVE, VERB, Roles, is_expletive
from halogen.treebank.tree import Tree
from halogen.treebank.verbs import VerbGroup, read_verb_group

Convert = Callable[[Tree], Draft]


def convert_clause(daughters: list[Tree], convert: Convert, form: str | None = None) -> Draft | None:
    """None if the daughters hold neither a verb nor a subject. `form` is asked for by a shared auxiliary."""
    group = read_verb_group(daughters, form)
    roles = Roles(group)
    said = set(roles.of.values())
    if not group.verbs and ("subject" not in said or len(roles.of) == 1):
        return None
    names = _logical_names(group, roles, said)
    clause = _head(group, convert)
    for name, value in roles.properties.items():
        clause.add(name, value)
    assemble(clause, [_part(d, roles, names, convert) if d in roles.of else d for d in group.daughters])
    if "subject" not in said and roles.is_passive:
        clause.add(names["subject"], Draft(gap=["+"]))
    _state_argument_order(clause, roles, names, said)
    return clause


def _head(group: VerbGroup, convert: Convert) -> Draft:
    if group.root is not None:
        return Draft.of(group.root, cat="vv")
    if group.main is None:
        return Draft()

    def convert_conjunct(conjunct: Tree) -> Draft:
        daughters = [Tree("VP", [conjunct])] if conjunct.word else [conjunct]
        return convert_clause(daughters, convert, group.form or "") or convert(conjunct)

    coordination = convert_coordination(group.main, convert_conjunct, convert)
    first = coordination[INSTANCE][0]
    if "introconj" in coordination and isinstance(first, Draft):
        # On the clause itself, the "either" of "he either came or went" would stand before the subject.
        coordination[INSTANCE][0] = first.opened_by("introconj", coordination.pop("introconj")[0])
    return coordination


def _logical_names(group: VerbGroup, roles: Roles, said: set[str]) -> dict[str, str]:
    """The relation for each surface role that has a logical one."""
    if not group.verbs:
        return {"subject": "subject", UNSHIFTED_DATIVE: "logical-dative"}
    names = {"object": "logical-object", "dative": "logical-dative", UNSHIFTED_DATIVE: "logical-dative"}
    if roles.is_passive:
        return names | {"subject": "logical-dative" if "object" in said else "logical-object", AGENT: "logical-subject"}
    # The subject of "there is" has no logical role, and that of coordinated verbs may have a different one for each.
    is_empty = any(role == "subject" and is_expletive(daughter) for daughter, role in roles.of.items())
    return names | {"subject": "subject" if is_empty or group.root is None else "logical-subject"}


def _part(daughter: Tree, roles: Roles, names: dict[str, str], convert: Convert) -> Part:
    role = roles.of[daughter]
    if role in (AUXILIARY, VERB):
        return Part(role, is_head=True)
    value: Filler
    if role in (AGENT, UNSHIFTED_DATIVE):
        value = convert(Tree("X", daughter.children[1:])).after_function_word()
    elif role in ("introconj", "particle") and len(words := daughter.leaves()) == 1:
        value = words[0].word
    else:
        value = convert(daughter)
        if role == "object" and roles.has_postmodifiers:
            value.add("extraposed", "+" if daughter is roles.extraposed else "-")
    return Part(names.get(role, role), value)


def _state_argument_order(clause: Draft, roles: Roles, names: dict[str, str], said: set[str]) -> None:
    if roles.is_passive:
        clause.add("passive-subject-role", names["subject"])
    if "dative" in said and "logical-dative" in clause:
        clause.add("dative-position", "shifted")
    for daughter, role in roles.of.items():
        if role == UNSHIFTED_DATIVE:
            clause.add("dative-position", "unshifted")
            clause.add("dative-anchor", daughter.children[0].word)
