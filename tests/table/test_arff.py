"""ARFF. The values that are read are those that Weka 3.6.14 reads from the same text."""

import pytest


def arff(rows, classes="yes,no", feature="numeric"):
    return f"@relation r\n@attribute a {feature}\n@attribute class {{{classes}}}\n@data\n{rows}\n"


@pytest.mark.parametrize(
    "rows",
    [
        "1,yes % checked twice\n2,no%it's 'so'",
        "% one\n1,yes\n  % two, no\n2,no",
        "1,'yes'\n'2',\"no\"",
        "1 yes\n2\t, no,",
        "+1.,yes\n.2e1,no",
    ],
)
def test_comments_quotes_and_blanks(run, rows):
    assert run(arff(rows)).table == ([[1], [2]], ["yes", "no"])


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        (r"'\'(-inf-35]\''", "'(-inf-35]'"),
        ('"it\'s, 5%"', "it's, 5%"),
        (r"'5\%\t\\\101\477'", "5%\t\\A'7"),
        (r"a\t", r"a\t"),
        ("'{x}'", "{x}"),
        ("a\xa0b", "a\xa0b"),
        ("#1", "#1"),
        ("NA", "NA"),
        ("''", ""),
    ],
)
def test_a_declared_value_is_a_class(run, typed, label):
    text = arff(f"1,{typed}\n2,no\n3,?\nNaN,no", classes=f"{typed}, no")
    assert run(text, "--skip-missing").table == ([[1], [2]], [label, "no"])


def test_only_a_bare_question_mark_is_missing(run):
    assert run(arff("1,'?'\n2,no\n3,?", "'?',no"), "--skip-missing").table[0] == [[1], [2]]


def test_nominal_features_of_numbers_or_truths(run):
    assert run(arff("4,yes\n2,no", feature="{2,4}")).table[0] == [[4], [2]]
    assert run(arff("TRUE,yes\nFALSE,no", feature="{TRUE,FALSE}")).table[0] == [[1], [0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (arff("1,yes\n2,noo"), "line 6, column 'class': 'noo' is not what its @attribute line"),
        (arff("1,yes\n3,no", feature="{1,2}"), "line 6, column 'a': '3' is not what"),
        (arff("'1,5',yes\n2,no"), "line 5, column 'a': '1,5' is not what"),
        (arff("1,yes,{3}\n2,no"), "line 5: the script takes neither sparse ARFF nor row weights"),
        (arff("1,yes\n2,no {0.5} % half"), "line 6: the script takes neither"),
        (arff("1,yes\n,no"), "line 6 has 1 cell(s), the header declares 2"),
        (arff("1,yes\n2,no,no"), "line 6 has 3 cell(s)"),
        (arff("1,'yes\n2,no"), "line 5: a quote is left open"),
        (arff("1,1\n2,1.0", "1,1.0"), "line 3 declares one value twice, or in two spellings"),
        (arff("1,yes", feature="relational"), "line 2: expected @data, or a plain @attribute"),
        (arff("1,yes").replace("@data\n", ""), "line 4: expected @data"),
        (arff(""), "no rows"),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(run, text, message):
    result = run(text)
    assert (result.status, message in result.said) == (2, True), result.said
