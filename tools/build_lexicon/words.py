"""words.tsv: each word's parts of speech, commonest first, and the classes that can be derived for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sources import Synset, WordNet

from halogen.lexicon.entries import listed
from halogen.lexicon.inflection import by_rule, inflect, irregular

Text = dict[str, Counter[str]]

_PERSON, _LOCATION, _OBJECT = 18, 15, 17  # WordNet's lexicographer files
_FRAMES_WITH_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 26, 29, 30, 31, 33}
_RARE_SHARE = 0.015
_ENOUGH = 12  # tagged tokens, for a missing reading to mean something


def word_rows(wordnet: WordNet, tagged: Counter[tuple[str, str]], text: Text) -> Iterator[list[str]]:
    for word, senses in _senses_by_spelling(wordnet).items():
        counts = {part: tagged[word, part] + sum(s.counts[word] for s in group) for part, group in senses.items()}
        parts = _readings(word, senses, counts, tagged, text)
        if parts and _is_wanted(word, senses, text):
            classes = _noun_classes(word, senses["noun"], parts[0] == "noun", text) if "noun" in parts else []
            classes += _verb_classes(word, senses["verb"]) if "verb" in parts else []
            yield [word, " ".join(f"{part}:{counts[part]}" for part in parts), " ".join(classes)]


def with_plurals(rows: list[list[str]], wordnet: WordNet, text: Text) -> list[list[str]]:
    """Add the plural forms in use, in place of the entries that WordNet has for some of them (`days`, `arms`)."""
    table = {row[0]: row for row in rows}
    seen = text["word"]
    for word, readings, classes in rows:
        is_name = not word.islower() and wordnet.senses[word.lower()][0].is_instance
        if "noun:" not in readings or is_name or (len(word) < 3 and word not in irregular("plural")):
            continue
        for plural in inflect(word, "plural"):
            if plural == word or not (seen[plural] > 1 or word in irregular("plural")):
                continue
            if plural in table and (not plural.islower() or _is_singular(plural, word, text)):
                continue
            kept = [name for name in classes.split() if name == "person"]
            kept += [name for name in ("masculine", "feminine", "time-noun") if listed(word, name)]
            others = [part for part in table.get(plural, ["", ""])[1].split() if not part.startswith("noun")]
            table[plural] = [plural, " ".join(["noun:0", *others]), " ".join(["plural-only", *kept])]
    return list(table.values())


def with_degrees(rows: list[list[str]], tagged: Counter[tuple[str, str]], text: Text) -> list[list[str]]:
    """Make adjectives of the comparatives and superlatives in use: `lower`, but not `number`."""
    table = {row[0]: row for row in rows}
    adjectives = [word for word, readings, _ in rows if "adjective:" in readings]
    for graded in {s for word in adjectives for form in ("comparative", "superlative") for s in inflect(word, form)}:
        _, readings, classes = table.get(graded, ["", "", ""])
        count = tagged[graded, "degree"]
        if "adjective:" not in readings and (count > 1 if readings else text["word"][graded] > 1):
            parts = sorted([*readings.split(), f"adjective:{count}"], key=lambda part: -int(part.partition(":")[2]))
            table[graded] = [graded, " ".join(parts), classes]
    return list(table.values())


def _is_singular(word: str, apparent_root: str, text: Text) -> bool:
    """Whether a noun only looks like the plural of another: `physics`, `lens`, `opera`."""
    if listed(word, "invariant") or listed(word, "mass") or word in irregular("plural"):
        return True
    seen = text["word"]
    if apparent_root in irregular("plural"):
        return False
    return seen[word] > 20 * seen[apparent_root] or text["counted"][word] > max(2, seen[word] / 200)


def _senses_by_spelling(wordnet: WordNet) -> dict[str, dict[str, list[Synset]]]:
    found: dict[str, dict[str, list[Synset]]] = defaultdict(lambda: defaultdict(list))
    for small, synsets in wordnet.senses.items():
        for synset in synsets:
            for word in synset.counts:
                if word.lower() == small:
                    found[word][synset.part].append(synset)
    return found


def _is_wanted(word: str, senses: dict[str, list[Synset]], text: Text) -> bool:
    """Leave out numbers, rare names, and the phrases that their head explains."""
    if not word[0].isalpha():
        return False
    if set(senses) == {"noun"} and " " in word:
        return word[0].isupper() and _is_place(senses["noun"][0])
    if word.islower() or " " in word:
        return True
    seen = text["word"]
    return seen[word] > 1 and 3 * seen[word] > seen[word.lower()] and not listed(word.lower(), "function-word")


def _readings(
    word: str, senses: dict[str, list[Synset]], counts: dict[str, int], tagged: Counter[tuple[str, str]], text: Text
) -> list[str]:
    if listed(word, "function-word"):
        return ["adverb"] if "adverb" in senses and tagged[word, "adverb"] > tagged[word, "other"] else []
    total, seen = sum(counts.values()), text["word"]
    in_text = {
        "noun": 4 * (text["definite"][word] + text["counted"][word]),
        "verb": min(_most_seen(word, "present-participle", text), 3 * _most_seen(word, "past", text)),
        "adjective": 8 * text["graded"][word],
        "adverb": 0,
    }
    kept = [
        part
        for part, count in counts.items()
        if total < _ENOUGH or count >= max(1, min(8, _RARE_SHARE * total)) or in_text[part] > max(15, seen[word] / 150)
    ]
    share = {part: in_text[part] / (1 + seen[word]) for part in kept}
    return sorted(kept, key=lambda part: (-counts[part] - 3 * min(1, share[part]), -len(senses[part])))


def _most_seen(word: str, form: str, text: Text) -> int:
    doubled = [word + word[-1] + ending for ending in by_rule("", form)]
    return max(text["word"][spelling] for spelling in (*irregular(form).get(word, ()), *by_rule(word, form), *doubled))


def _is_place(synset: Synset) -> bool:
    return synset.is_instance and synset.topic in (_LOCATION, _OBJECT)


def _noun_classes(word: str, senses: list[Synset], is_mostly_noun: bool, text: Text) -> list[str]:
    if word[0].isupper() and _is_place(senses[0]):
        return ["place-name"]
    if senses[0].topic == _PERSON:
        return ["person"]
    seen = text["word"][word]
    if not is_mostly_noun or not word.islower() or seen < 40 or word.endswith("s") != word.endswith(("ss", "ics")):
        return []
    plurals = 0 if word.endswith("ics") else _most_seen(word, "plural", text)
    bare, counted = text["bare"][word], text["counted"][word]
    if bare >= 3 and plurals < seen / 200 and counted < bare / 10:
        return ["mass"]
    return ["often-mass"] if bare >= 4 and bare > counted and plurals < seen / 2 else []


def _verb_classes(word: str, senses: list[Synset]) -> list[str]:
    weights = [synset.counts[word] + 0.5 / rank for rank, synset in enumerate(senses, 1)]
    with_object = sum(
        w for w, s in zip(weights, senses, strict=True) if s.frames.get(word, set()) & _FRAMES_WITH_OBJECT
    )
    return ["transitive" if with_object > 0.04 * sum(weights) else "intransitive"]
