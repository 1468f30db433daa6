"""The rule language, through a user's rule files."""

import pytest

from halogen import HalogenError, Realizer


@pytest.fixture
def grammar(tmp_path):
    def load(text, **options):
        path = tmp_path / "own.rules"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Realizer(grammar=[path], **{"plain": True, **options})

    return load


def said(realizer, source, n=1):
    return [each.text for each in realizer.generate(source, n).realizations]


OWNER = 'relation :owner\nrecast owner "An owner is a possessor."\n  if :owner ?who\n  then :possessor ?who\n'


def test_a_domain_relation_is_recast(grammar):
    assert said(grammar(OWNER), '(/ boat :owner "Ada")') == ["Ada's boat"]


def test_a_file_as_windows_saves_it(grammar):
    assert said(grammar(b"\xef\xbb\xbf; mine\r\n" + OWNER.replace("\n", "\r\n").encode()), "(/ boat :OWNER we)") == [
        "our boat"
    ]


def test_own_rules_come_first_and_leave_other_realizers_alone(grammar):
    own = grammar('morph brethren "Old plural." if :word brother, :number plural, :layer head say "brethren"')
    assert said(own, "(/ brother :number plural)") == ["brethren"]
    assert said(Realizer(plain=True), "(/ brother :number plural)") == ["brothers"]


def test_weights_rank_outcomes(grammar):
    rules = 'recast greet "Two ways." if :word greeting then / hello weight {} or / hi weight {}'
    assert said(grammar(rules.format(1000, 0.001)), "(/ greeting)", 2) == ["hello", "hi"]
    assert said(grammar(rules.format(0.001, 1000)), "(/ greeting)", 2) == ["hi", "hello"]


def test_an_inconsistent_outcome_is_dropped(grammar):
    realizer = grammar('property :when\nrecast when "Either." if :when ?x then :tense past or :tense future')
    assert said(realizer, "(/ go :subject we :when any :tense past)", 5) == ["We went."]


def test_else_keeps_the_first_outcome_that_can_be_said(grammar):
    realizer = grammar('property :when\nrecast when "First." if :when ?x then :tense past else :tense future')
    assert said(realizer, "(/ go :subject we :when any)", 5) == ["We went."]
    assert said(realizer, "(/ go :subject we :when any :tense future)", 5) == ["We will go."]


def test_a_test_on_alternatives_splits_them(grammar):
    realizer = grammar('relation :pet\nrecast a "." if :pet ?x (:word cat) then :object ?x[:determiner the]\n'
                       'recast b "." if :pet ?x then :object ?x[:determiner a]')  # fmt: skip
    assert set(said(realizer, "(/ feed :subject we :pet (*OR* cat owl))", 5)) == {"We feed the cat.", "We feed an owl."}


def test_free_strands_count_their_orders(grammar):
    rules = 'relation :x :y [repeats]\norder mix "Mix." if :x say { :x | :y }'
    assert grammar(rules).generate("(:x one :x two :x three :y red :y blue)").paths == 10


def test_numbered_and_inverse_relations(grammar):
    rules = """
        relation :step [numbered, repeats]
        relation :doer [invertible]
        order steps "In order." if :step say :step
        recast doer "A subject." if :doer ?x then :subject ?x
        recast inverse "A relative clause." if :inverse ?x then :relative ?x
    """
    assert said(grammar(rules), "(:step10 ten :step2 two :step1 one)") == ["one two ten"]
    assert said(grammar(rules), "(/ dog :number plural :doer-of (/ bark))") == ["dogs that bark"]


def test_definitions_extend_the_built_in_ones(grammar):
    realizer = grammar('words plural-only = staff\nshape feminine = ".*ette"')
    assert said(realizer, "(/ agree :subject staff)") == ["Staff agree."]
    assert said(realizer, "(/ hurt :subject (s / suffragette) :object s)") == ["Suffragette hurts herself."]


def test_an_included_file_is_read_once(grammar, tmp_path):
    (tmp_path / "more.rules").write_text('include "own.rules"\n' + OWNER)
    assert said(grammar('include "more.rules"\ninclude "more.rules"'), "(/ boat :owner I)") == ["my boat"]


def test_a_relation_without_a_rule_falls_back_with_all_its_words(grammar):
    source = "(/ sail :tense past :subject (/ boat :number plural :owner (/ uncle :possessor I)) :polarity -)"
    result = grammar("relation :owner").generate(source)
    assert result.fell_back
    assert result.warnings == ["'boat': no rule covers it with :owner, so the ranker orders its words"]
    assert sorted(map(str.lower, result.realizations[0].tokens)) == [".", "boats", "did", "my", "not", "sail", "uncle"]


@pytest.mark.parametrize(
    "body",
    ["then keep", "then :premod again", "then become (/ spin, :premod rest)", "then keep or :premod more"],
)
def test_a_loop_is_reported_by_name(grammar, body):
    with pytest.raises(HalogenError, match=r"the rule spinner \(.*own.rules:1:1\) loops"):
        grammar(f'recast spinner "Never ends." if :word spin {body}').generate("(/ spin)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nrecast a "A." if :subjct ?x then :object ?x', "2:1: :subjct is not declared; did you mean :subject?"),
        ('recast a "A." if :tense pats then keep', "can't be pats; did you mean past?"),
        ('recast a "A." if is persn then keep', "did you mean person?"),
        ('recast a "A." if :subject ?who then :object ?whom', "no condition binds ?whom; did you mean ?who?"),
        ('recast a "A." if :subject then :object nosuch(a)', "nosuch is no table or function"),
        ('recast a "A." if :subject then :object verbatim(a)', "can only be a piece of say"),
        ('recast a "A." if :subject say rest', "order and morph rules end in say"),
        ('recast a "A." then keep weight heavy', "a weight is a number"),
        ('recast a "A." then keep\nrecast a "B." then keep', "2:1: there is already a rule a"),
        ("recast a if :subject then keep", "1:10: unexpected"),
        ("relation :tense", ":tense already means something else"),
        ("pattern person = :subject", "person already means something else"),
        ("relation :x [repeat]", "did you mean repeats?"),
        ('shape odd = "("', "not a regular expression"),
        ("format 2", "reads rule format 1, not 2"),
        ('include "nowhere.rules"', "nowhere.rules: can't read the rule file"),
        ("relation :x".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_rule_file_names_the_cause(grammar, text, message):
    with pytest.raises(HalogenError) as error:
        grammar(text)
    assert message in str(error.value)
