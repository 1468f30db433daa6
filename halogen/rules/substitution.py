"""Finding phrases below a phrase, and replacing them in a copy."""

from typing import Any

from halogen.phrase import Fork, Phrase
from halogen.rules.definitions import ID, MENTION
from halogen.rules.edits import Inconsistent, attempts, surviving


def named(root: Any, name: str, mentions: bool) -> list[Phrase]:
    """The phrases with this ID: its mentions, or its descriptions (several if the input gave alternatives)."""
    found, seen, waiting = [], set(), [root]
    while waiting:
        value = waiting.pop()
        if type(value) is tuple:
            waiting += value
        elif type(value) in (Phrase, Fork) and value not in seen:
            seen.add(value)
            if type(value) is Phrase and value.get(ID) == name and (MENTION in value) == mentions:
                found.append(value)
            else:
                waiting += value.values() if type(value) is Phrase else value.options
    return found


def substituted(value: Any, replacements: dict[Any, Any]) -> Any:
    """A copy of the value with replacements made, which shares all that they don't touch. None marks a failure."""
    if type(value) is tuple:
        items = tuple([substituted(each, replacements) for each in value])
        return value if items == value else items
    if type(value) is not Phrase and type(value) is not Fork:
        return value
    if value not in replacements:
        replacements[value] = _rebuilt(value, replacements)
    if replacements[value] is None:
        raise Inconsistent
    return replacements[value]


def _rebuilt(value: Phrase | Fork, replacements: dict[Any, Any]) -> Phrase | Fork:
    if isinstance(value, Phrase):
        changes = {name: new for name, old in value.items() if (new := substituted(old, replacements)) is not old}
        return Phrase(value, **changes) if changes else value
    options = attempts(value, substituted, replacements)
    return value if tuple(options) == value.options else surviving(value, options)
