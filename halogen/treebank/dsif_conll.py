"""Dependency trees to DSIF. Their heads, relations and punctuation stay as annotated; phrase labels are inferred."""

from halogen.notation.conll_table import Row, Sentence
from halogen.treebank.dsif_tree import MARK, Unit

# The relations of the Universal Dependency Treebank 2.0 that have another name in Universal Dependencies.
_ROLES = {
    "p": MARK,
    "adp": "case",
    "dobj": "obj",
    "poss": "nmod:poss",
    "compmod": "compound",
    "num": "nummod",
    "rcmod": "acl:relcl",
    "auxpass": "aux:pass",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "prt": "compound:prt",
    "mwe": "fixed",
}
_PHRASES = {"ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "VERB": "VP", "AUX": "VP"} | dict.fromkeys(
    ("NOUN", "PROPN", "PRON", "NUM"), "NP"
)


def from_conll(sentence: Sentence) -> Unit:
    """Of several roots, the one with the most words governs the others."""
    if sentence.error:
        raise sentence.error
    units = {row.id: _unit(row, position) for position, row in enumerate(sentence.rows)}
    for row in sentence.rows:
        if row.head:
            units[row.head].daughters.append(units[row.id])
    for row in sentence.rows:
        units[row.id].phrase = _phrase(row.upos, {unit.role.partition(":")[0] for unit in units[row.id].daughters})
    roots = [units[row.id] for row in sentence.rows if not row.head]
    *others, root = sorted(roots, key=lambda unit: (len(list(unit.units())), unit.form.lower()))
    for other in others:
        other.role = "parataxis"
    root.adopt(others)
    return root


def _unit(row: Row, position: int) -> Unit:
    role = _ROLES.get(row.relation, row.relation or "dep")
    feats = "|".join(f"{key}={value}" for key, value in row.feats)
    return Unit(row.form, row.xpos or row.upos or "X", position, role, lemma=row.lemma, feats=feats)


def _phrase(upos: str, roles: set[str]) -> str:
    if "mark" in roles:
        return "SBAR"
    if roles & {"nsubj", "csubj", "expl"}:
        return "S"
    if "case" in roles:
        return "PP"
    return "VP" if "cop" in roles else _PHRASES.get(upos, "X" if roles else "")
