"""Inflection and its inverse. In the tables, `/` separates spellings and `-` stands for no form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.lexicon.inflection import FORMS, inflect, irregular
from halogen.lexicon.roots import root

SPELLINGS = {
    "plural": """
        wug>wugs, box>boxes, church>churches, search>searches, monarch>monarchs, city>cities, day>days, quiz>quizzes,
        potato>potatoes, piano>pianos, knife>knives, roof>roofs, crisis>crises, campus>campuses, lens>lenses,
        person>people/persons, genus>genera, cilium>cilia, sheep>sheep, km>km, goggles>goggles, police>police,
        people>people, data>data, dogs>dogs, children>children, blickets>blickets, GPUs>GPUs,
        GPU>GPUs, SMS>SMSes, Battery>Batteries, iPhone>iPhones, 707>707s, Mouse>Mice, CHILD>CHILDREN, Ph.D.>Ph.D.s,
        chairwoman>chairwomen, human>humans, German>Germans, specimen>specimens, bookshelf>bookshelves,
        mongoose>mongooses, brother-in-arms>brothers-in-arms, attorney general>attorneys general,
        major general>major generals, passer-by>passers-by, grown-up>grown-ups, credit card>credit cards,
        point of view>points of view, out-of-court settlement>out-of-court settlements, user ID>user IDs""",
    "name-plural": """
        Kennedy>Kennedys, Jones>Joneses, Bush>Bushes, Goodman>Goodmans, Englishman>Englishmen, Chinese>Chinese,
        Americans>Americans, Philippines>Philippines, Industry>Industrys/Industries""",
    "third-singular": """
        have>has, do>does, go>goes, try>tries, play>plays, fix>fixes, veto>vetoes, radio>radios, behave>behaves,
        look after>looks after, double check>double checks""",
    "past": """
        grab>grabbed, slumber>slumbered, prefer>preferred, offer>offered, equip>equipped, visit>visited,
        panic>panicked, mimic>mimicked, travel>traveled/travelled, control>controlled, burn>burned/burnt,
        overwrite>overwrote, co-write>co-wrote, overspend>overspent, behave>behaved, welcome>welcomed, relay>relayed,
        delight>delighted, outfit>outfitted, unzip>unzipped, frobnicate>frobnicated, glip>glipped, Go>Went,
        take care of>took care of""",
    "past-participle": "be>been, do>done, overwrite>overwritten, get>gotten/got, mistake>mistaken, stop>stopped",
    "present-participle": "be>being, lie>lying, see>seeing, dye>dyeing, singe>singeing, make>making, begin>beginning",
    "comparative": """
        big>bigger, happy>happier, large>larger, simple>simpler, bad>worse, well>better, soon>sooner, better>better,
        well-known>better-known, comfortable>-, careful>-, tired>-, quickly>-, real>-""",
    "superlative": "hot>hottest, early>earliest, bad>worst, far>farthest/furthest, modern>-",
    "adverb": "quick>quickly, good>well, happy>happily, gentle>gently, basic>basically, full>fully, tall>-, friendly>-",
}

ROOTS = {
    "plural": """
        people>person, earnings>earnings, leaves>leaf, cookies>cookie, buses>bus, analyses>analysis, cilia>cilium,
        businessmen>businessman, sisters-in-law>sister-in-law, GPUs>GPU, Batteries>Battery, wugs>wug, yen>yen, dog>-""",
    "name-plural": "Kennedys>Kennedy, Joneses>Jones, Industries>Industry",
    "third-singular": "has>have, goes>go, lies>lie, uses>use, tries>try",
    "past": """
        rose>rise, fell>fall, found>find, saw>see, left>leave, lay>lie, hoped>hope, hopped>hop, Said>Say,
        co-wrote>co-write, looked after>look after, frobnicated>frobnicate, glipped>glip, taken>-""",
    "present-participle": "singing>sing, dying>die, being>be, using>use",
    "comparative": "better>good, larger>large, later>late, happier>happy",
    "superlative": "latest>late, best>good, biggest>big",
    "adverb": "well>good, simply>simple, basically>basic",
}


def cases(tables):
    return [(form, *pair.strip().split(">")) for form, table in tables.items() for pair in table.split(",")]


@pytest.mark.parametrize(("form", "word", "expected"), cases(SPELLINGS))
def test_spellings(form, word, expected):
    assert ("/".join(inflect(word, form)) or "-") == expected


@pytest.mark.parametrize(("form", "word", "expected"), cases(ROOTS))
def test_roots(form, word, expected):
    assert (root(word, form) or "-") == expected


@pytest.mark.parametrize("form", [form for form in FORMS if form != "name-plural"])
def test_every_listed_form_has_a_root(form):
    assert [word for spellings in irregular(form).values() for word in spellings if root(word, form) is None] == []


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text() | st.text("aeiybsdgnlESİß -/.'1", max_size=9), st.sampled_from(list(FORMS)))
def test_any_text_inflects_and_its_root_round_trips(word, form):
    for spelling in (word, *inflect(word, form)):
        found = root(spelling, form)
        assert found is None or spelling in inflect(found, form)


@settings(derandomize=True, deadline=None)
@given(st.from_regex(r"[a-z][A-Z]zq[aeiou][bdkst]", fullmatch=True), st.sampled_from(["plural", "past"]))
def test_inner_case_is_kept(word, form):
    assert all(spelling.startswith(word) for spelling in inflect(word, form))


def test_a_very_long_word_inflects_at_its_end():
    assert inflect("re" * 50_000 + "try", "past") == ("re" * 50_000 + "tried",)


def test_an_unknown_form_names_the_nearest():
    with pytest.raises(HalogenError, match="did you mean plural"):
        inflect("dog", "plurel")
