"""An account as text for a terminal."""

from collections.abc import Sequence

from halogen.explain.account import Account, Wanted
from halogen.explain.sketch import count, printable
from halogen.explain.trace import Choice, Fired

_LISTED_WORDS = 4


def to_text(account: Account) -> str:
    heading = f"Input {account.index + 1}" + (f" ({account.id})" if account.id else "")
    if account.error is not None:
        return printable(f"{heading}: failed") + "\n"
    sections = [
        [f"{heading}: {count(account.paths, 'path')}"],
        ["Best sentences, with each feature's share of the score:", *_scores(account)],
        _verdict(account.want, account) if account.want else [],
        ["Filled and chosen for the best:", *_choices(account.choices)] if account.choices else [],
        ["Rules that fired, on any path:", *_table([_rule(rule) for rule in account.rules])],
    ]
    return "\n".join("".join(printable(line) + "\n" for line in section) for section in sections if section)


def _scores(account: Account) -> list[str]:
    scored = [
        (str(rank), each.score, shares, each.text)
        for rank, (each, shares) in enumerate(zip(account.realizations, account.shares, strict=True), 1)
    ]
    want = account.want
    if want and want.score is not None and want.text is not None:
        scored.append(("want", want.score, want.shares, want.text))
    features = list(dict.fromkeys(name for _, _, shares, _ in scored for name, share in shares.items() if share))
    rows = [
        [rank, f"{score:.2f}", *(f"{shares[name]:.2f}" if name in shares else "" for name in features), text]
        for rank, score, shares, text in scored
    ]
    return _table([["", "score", *features, ""], *rows], numbers=len(features) + 2)


def _verdict(want: Wanted, account: Account) -> list[str]:
    if want.margin is None:
        return [f"The forest does not hold the wanted sentence. {_why_not(want)}"]
    held = "The forest holds the wanted sentence"
    if want.text == account.realizations[0].text:
        return [f"{held}, and it is the winner."]
    if want.margin > 0:
        verdict = f"{held}. It scores {want.margin:.2f} above the winner, so the search lost it: try a wider --beam."
    elif want.margin < 0:
        verdict = f"{held}. It scores {-want.margin:.2f} below the winner."
    else:
        verdict = f"{held}. It ties with the winner."
    own = [choice for choice in want.choices if choice.others and choice not in account.choices]
    return [f"{verdict} It chooses otherwise in:", *_choices(own)] if own else [verdict]


def _why_not(want: Wanted) -> str:
    if want.text is not None:
        return f"It has: {want.text}"
    if want.missing:
        return f"No path has: {', '.join(want.missing)}"
    return "It has all the words, but no path says just these in this order."


def _choices(choices: Sequence[Choice]) -> list[str]:
    return _table([[choice.word, choice.rule, *_outcome(choice)] for choice in choices])


def _outcome(choice: Choice) -> tuple[str, str]:
    if choice.feature is None:
        return f"outcome {choice.value}", choice.purpose
    return f":{choice.feature} {choice.value}", f"not {', '.join(choice.others)}" if choice.others else "fixed"


def _rule(rule: Fired) -> list[str]:
    words = ", ".join(rule.words[:_LISTED_WORDS]) + ", …" * (len(rule.words) > _LISTED_WORDS)
    return [f"{rule.kind} {rule.name}", rule.place, f"{rule.purpose} [{words}]" if words else rule.purpose]


def _table(rows: list[list[str]], numbers: int = 0) -> list[str]:
    """Indented lines in columns, of which the first `numbers` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = [
        [cell.rjust(widths[at]) if at < numbers else cell.ljust(widths[at]) for at, cell in enumerate(row)]
        for row in rows
    ]
    return ["  " + "  ".join(row).rstrip() for row in aligned]
