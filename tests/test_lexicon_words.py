"""Word classes, first sounds and concepts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.lexicon.classes import NAMES, classes
from halogen.lexicon.concepts import words
from halogen.lexicon.entries import MOSTLY, PARTS_OF_SPEECH, entry, lists
from halogen.lexicon.sounds import starts_with_vowel

# For each class: words that are in it | words that are not.
MEMBERS = {
    "noun": "dog, age, credit card | in, he, a, who, it, as, so, arrive",
    "verb": "age, look after, blog | in, sailor",
    "adjective": "calm, meaty, lower, better, further, tallest | dog, number",
    "mostly-verb": "give, frobnicate | house",
    "mostly-adverb": "never, glorpishly | friendly",
    "unknown": "blicket, 42 | dog, the",
    "capitalized": "Oslo, iPhone, Élise | dog",
    "numeral": "4.5%, -0.70, twenty-one, 1/2, million, two hundred and five | 3rd, B52, one-time",
    "unity": "1, one | 11, 1.5",
    "year": "1999, 2024 | 99, 12345",
    "clock-time": "10:30, 5 p.m., noon | 10",
    "ordinal": "3rd, twenty-first, hundredth | month",
    "symbol": "%, -- | 5%",
    "ends-in-s": "boss, Jones | fox",
    "plural-ends-in-s": "girl | child, sheep",
    "mass": "information, news, furniture, calcium | dog, oil, cattle",
    "often-mass": "oil, chicken, art | dog",
    "plural-only": "police, goggles, people, dogs, men, Americans, blickets | news, bus, lens, series, Jones, Banks",
    "person": "sister, sailor, patient, child, teachers, brother-in-law, police officer | robot, dog, printer, Paris",
    "masculine": "king, Bob | aunt, nurse",
    "feminine": "aunt, waitress, Maria | king",
    "place-name": "Lisbon, New York, Peru, Washington | Kennedy, city",
    "time-noun": "Monday, March, week | march",
    "intransitive": "arrive, sleep, snooze | eat, break",
    "ditransitive": "give, send, tell | donate, explain",
    "takes-to": "hope | avoid",
    "takes-ing": "avoid, give up | hope",
}


@pytest.mark.parametrize("name", MEMBERS)
def test_class_members(name):
    inside, outside = (part.split(", ") for part in MEMBERS[name].split(" | "))
    assert [word for word in inside + outside if name in classes(word)] == inside


def test_every_listed_word_gets_its_class():
    for name, listed in lists().items():
        for word in listed:
            assert (name in entry(word.removeprefix("-").replace("_", " "))) != word.startswith("-"), (name, word)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("adogsinRU -/1", max_size=8))
def test_any_text_has_one_usual_part_of_speech(word):
    found = classes(word)
    assert found <= NAMES
    assert len(found & MOSTLY) == 1 or "function-word" in found
    assert ("unknown" in found) == found.isdisjoint({*PARTS_OF_SPEECH, "function-word"})
    assert starts_with_vowel(f"<b>{word}") == starts_with_vowel(word)


VOWELS = """apple hour heiress honest umbrella unimportant uninformed onerous 85-metre 8 11 18 1800s 11,000 18th $8 FBI
MRI X-ray mRNA S&P html élan Über HOUR LED <b>apple</b> "apple" &quot;egg&quot;"""
CONSONANTS = """helmet university unanimous European ewe one-time once year 180 110 1,800 -8 0.8 PDF NASA U.S. UFO URL
U-turn RAM Mr. xylophone <i>pear</i> &lt;pear ..."""


def test_first_sounds():
    assert [word for word in f"{VOWELS} {CONSONANTS}".split() if starts_with_vowel(word)] == VOWELS.split()


@pytest.mark.parametrize(
    ("name", "cat", "expected"),
    [
        ("car.n.01", "nn", ["car", "automobile", "auto", "motorcar", "machine"]),
        ("car.n.02", "nn", ["car", "railcar", "railway car", "railroad car"]),
        ("hot_dog.n.02", "nn", ["hot dog", "hotdog", "red hot"]),
        ("purchase.v.01", "vv", ["purchase", "buy"]),
        ("purchase, buy", "vv", ["buy", "purchase"]),
        ("dog<canid", "nn", ["dog", "domestic dog", "Canis familiaris"]),
        ("eat", "vv", ["eat"]),
        ("blicket", None, ["blicket"]),
        ("blicket, wug", None, ["blicket", "wug"]),
    ],
)
def test_concept_words(name, cat, expected):
    senses = words(name)
    assert [sense.word for sense in senses] == expected
    assert {sense.cat for sense in senses} == {cat}
    assert sum(sense.weight for sense in senses) == pytest.approx(1)


def test_an_ancestor_picks_the_sense():
    assert "hot dog" in [sense.word for sense in words("dog<sausage")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("car.n.09", "did you mean car.n.05"),
        ("automobil.n.01", "did you mean automobile.n.01"),
        ("dog<canidd", "did you mean canid"),
        ("dog<vehicle", "no sense of dog is a kind of vehicle"),
        ("buy,,purchase", "a word is missing"),
        ("", "a word is missing"),
    ],
)
def test_bad_concepts(name, message):
    with pytest.raises(HalogenError, match=message):
        words(name)
