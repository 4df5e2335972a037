"""Tables as people save them: the same result as a clean file, or a message with the cause."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adaboost_ref

CLEAN = "a,b,kind\n0.5,10,x\n1.5,-2,y\n2.5,30,x\n3.5,4,y\n"
BODY = CLEAN.split("\n", 1)[1]
X, Y = [[0.5, 10], [1.5, -2], [2.5, 30], [3.5, 4]], ["x", "y", "x", "y"]
ARFF = """% Plants, 2024
% 1, 2
@relation plants
@attribute a numeric
@attribute b real
@attribute kind {x, y}

@data
% the first
"""
DOZEN = "".join(f"{i},{i % 5},{'xy'[i % 2]}\n" for i in range(12))


def numbered(first_header_cell, name="{}".format):
    lines = [f"{name(i)},{line}" for i, line in enumerate(BODY.splitlines(True), 1)]
    return f"{first_header_cell}a,b,kind\n" + "".join(lines)


FORMS = {
    "clean": CLEAN,
    "no header": BODY,
    "no final newline": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons, decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "semicolons, three decimals": CLEAN.replace(",", ";").replace(".5", ",500"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs, decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  " + CLEAN.replace(",", "    ").replace("\n", " \n  "),
    "padded": CLEAN.replace(",", " , "),
    "quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "spaces after quotes": '"' + CLEAN.strip().replace(",", '" , "').replace("\n", '" \n"') + '" ',
    "spaces, decimal commas": CLEAN.replace(",", " ").replace(".", ",").replace("10 ", "10,0 "),
    "ARFF": ARFF + BODY + "%\n",
    "ARFF, quoted and in capitals": ARFF.upper().replace("X, Y", "x, y").replace(" B ", " 'b, cm' ")
    + BODY.replace("x", "'x'"),
    "BOM": "\ufeff" + BODY,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": "\n \n" + CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the header": "a,b,kind\n" + BODY.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}" for line in BODY.splitlines(True)),
    "title": "My data\n\n" + CLEAN,
    "padded title": "My data,,\n" + CLEAN,
    "title with separators": "Plants, by kind; 2024\nSource: a, b, c, d\n" + CLEAN,
    "title above a quoted name": "Plants, by kind\n" + CLEAN.replace("a,", '"a, cm",'),
    "title, no header": "Plants, by kind\n" + BODY,
    "header with a line break": CLEAN.replace("b", '"b\n(cm)"'),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "NumPy header": "# " + CLEAN,
    "NumPy header, spaces": "# " + CLEAN.replace(",", " "),
    "pandas index": numbered(","),
    "pandas index, saved twice": numbered(",Unnamed: 0,", "{0},{0}".format),
    "pandas index, tabs": numbered(",").replace(",", "\t"),
    "R write.csv": numbered('"",', '"{}"'.format),
    "R write.table": numbered("", '"{}"'.format).replace(",", " "),
    "R write.table of a subset": numbered("", lambda i: f'"{i * 37 % 50}"').replace(",", " "),
    "R write.table of a resample": numbered("", '"7.{}"'.format),
    "R write.table, named rows": numbered("", "row{}".format).replace(",", "\t"),
}


@pytest.mark.parametrize("form", FORMS)
def test_everyday_forms_read_as_the_clean_file(run, form):
    result = run(FORMS[form])
    assert result.table == (X, Y), result.said


def test_decimal_commas_are_noted(run):
    assert "read commas as decimal points" in run(FORMS["tabs, decimal commas"]).said
    assert "commas" not in run(CLEAN).said


def test_what_is_left_out_is_said(run):
    said = run("Title\n" + numbered(",") + "9,?,1,x\n10,1,1,\n", "--skip-missing").said
    for part in "skipped 1 title line(s)", "left out column 1", "skipped 2 row(s)", "4 rows":
        assert part in said


@pytest.mark.parametrize(
    "flags",
    [
        ["--label", "Kind", "--drop", "id"],
        ["--label", "2", "--drop", "1"],
        ["--label", "KIND", "--drop", "1,Kind"],
        ["--label", "2", "--drop", "ID", "--drop", "1"],
    ],
)
def test_label_and_drop(run, flags):
    rows = [f"id{i},{label},{a},{b}\n" for i, (label, (a, b)) in enumerate(zip(Y, X))]
    assert run("id,Kind,a,b\n" + "".join(rows), *flags).table == (X, Y)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["1", "1.0", "-1.000000", "+1"], [1, 1, -1, 1]),
        (["0", "-0.0", "0.5", "10"], [0, 0, 0.5, 10]),
        (["1", "1.0", "none", "1"], ["1", "1", "none", "1"]),
        (["\xe9", "e\u0301", "e", "e"], ["\xe9", "\xe9", "e", "e"]),
        (["3.10", "3.9", "3.9", "3"], [3.1, 3.9, 3.9, 3]),
        (["007", "008", "1.000e+00", "1"], ["007", "008", "1", "1"]),
        (["1_1", "11", "11", "11"], ["1_1", "11", "11", "11"]),
        (["9007199254740993", "9007199254740992"] * 2, [2**53 + 1, 2**53] * 2),
    ],
)
def test_labels(run, labels, expected):
    table = "a,kind\n" + "".join(f"{i},{label}\n" for i, label in enumerate(labels))
    assert json.dumps(run(table).table[1]) == json.dumps(expected)


@pytest.mark.parametrize(
    "first", ["1,2,3", "0,1,2", "0,1,kind", "a,2020,kind", "400,410,kind", "1O,?,x"]
)
def test_a_doubtful_first_line_needs_a_flag(run, first):
    text = f"{first}\n{DOZEN}"
    assert "line 1 could be a header or a row: pass --header or --no-header" in run(text).said
    assert run(text, "--header").table == run(DOZEN).table


def test_a_label_that_is_named_may_have_many_classes(run):
    assert run("".join(f"7,{i}\n" for i in range(30)), "--label=2").table[1] == list(range(30))


def with_ids(name, ids):
    return f"{name},size,kind\n" * bool(name) + "".join(
        f"{n},{i % 3},{'xy'[i % 2]}\n" for i, n in enumerate(ids)
    )


@pytest.mark.parametrize(
    ("name", "ids", "flag"),
    [
        *((name, range(100, 140, 7), name) for name in ["Id", "SampleId", "patient_id", "index"]),
        ("ID number", range(100, 140, 7), "1"),
        ("", range(1, 31), "1"),
        ("n", [i * 7 % 150 for i in range(112)], "n"),
        ("n", [i * 7 % 30 for i in range(30)], "n"),
        ("n", [f"{i}.0" for i in range(1001, 1040) if i != 1020], "n"),
    ],
)
def test_an_id_column_is_refused_until_it_is_dropped_or_kept(run, name, ids, flag):
    text = with_ids(name, ids)
    result = run(text)
    assert (result.status, f"--drop {flag} " in result.said, f"--keep {flag} " in result.said) == (
        2,
        True,
        True,
    )
    assert run(text, "--drop", flag).table[0] == [[i % 3] for i in range(len(ids))]
    assert [row[0] for row in run(text, "--keep", flag, test=text).table[0]] == [*map(float, ids)]


@pytest.mark.parametrize(
    "text",
    [
        with_ids("day", range(1, 15)),
        with_ids("acid", range(100, 400, 7)),
        with_ids("shop_id", [1, 2] * 20),
        with_ids("refractive index", [1.5 + i / 100 for i in range(30)]),
        "".join(f"{i},{'xy'[i % 2]}\n" for i in range(30)),
    ],
    ids=["short", "spread out", "a category", "fractions", "alone"],
)
def test_a_feature_is_not_taken_for_an_id(run, text):
    result = run(text)
    assert (result.status, "left out" in result.said) == (0, False)


def test_the_separator_can_be_named(run):
    assert run("a; b,1,x\nc; d,2,y\n", "--separator=comma", "--drop=1").table == (
        [[1], [2]],
        ["x", "y"],
    )


def test_a_first_row_that_looks_like_column_numbers(run):
    assert run("1,2,3\n4,5,6\n", "--no-header").table == ([[1, 2], [4, 5]], [3, 6])
    assert run("0,1\n1,-1\n2,1\n").table == ([[0], [1], [2]], [1, -1, 1])


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", [], "train: no rows"),
        ("a,b\n", [], "no rows below the header"),
        (",,a", [], "no rows below the header"),
        ("1\n2\n3\n", [], "needs one label column and at least one feature"),
        (CLEAN + "1,x\n", [], "line 6 has 2 cell(s), most have 3"),
        (CLEAN + "1,2,3,x\n", [], "line 6 has 4 cell(s), most have 3"),
        ("7,x\n" + BODY, [], "line 1 has 2 cell(s)"),
        (CLEAN + "1,?,x\n", [], "line 6, column 'b': missing value '?'; --skip-missing"),
        (BODY + "NA,1,x\n", [], "line 5, column 1: missing value 'NA'"),
        ("1,,x\n" + BODY, [], "line 1, column 2: missing value ''"),
        (CLEAN + "1,2,\n", [], "line 6, column 'kind': missing value ''"),
        ("a,b,kind\n1,?,x\n", ["--skip-missing"], "every row has a missing value"),
        (CLEAN + "1,2O,x\n", [], "line 6, column 'b': '2O' is no number"),
        (CLEAN + "inf,2,x\n", [], "line 6, column 'a': 'inf' is no number"),
        (CLEAN + '1,"1,200",x\n', [], "'1,200' is no number; its mark may stand for thousands"),
        ("a\tb\tkind\n1,200\t0,5\tx\n7\t1\ty\n", [], "line 2, column 'a': '1,200' is unclear"),
        ("a;kind\n950;x\n1,200;y\n", [], "line 3, column 'a': '1,200' is unclear"),
        ("a;kind\n950;x\n1.200;y\n", [], "line 3, column 'a': '1.200' is unclear"),
        ("a,kind\n10%,x\n20%,y\n", [], "line 2, column 'a': '10%' is no number"),
        ("age,pay\n23,100,x\n35,200,y\n", [], "the header above line 2 is one cell short"),
        ("0,1\n0.5,1\n1.5,0\n", [], "line 1 could be a header or a row"),
        ("a; b,1,x\nc; d,2,y\n", [], "(split at ';'; see --separator)"),
        ("a;kind\n1.25;x\n7,5;y\n", [], "line 3, column 'a': '7,5'"),
        (CLEAN + "1,2,X\n", [], "the labels 'x' and 'X' differ only in case"),
        (CLEAN + "1,2,x.\n", [], "the labels 'x' and 'x.' differ only in case or typing"),
        (CLEAN + "1,2,x\x07\n", [], "differ only in case or typing"),
        ("1,e\n2,\uff45\n", [], "differ only in case or typing"),
        (CLEAN.replace("y", "x"), [], "train: kind: y has only one class"),
        (CLEAN.replace("x", "").replace("y", ""), [], "line 2, column 'kind': missing value"),
        ("".join(f"{i % 2},{i / 7}\n" for i in range(30)), [], "too many for classes; --label"),
        (CLEAN, ["--label", "sort"], "no column 'sort': give a number from 1 to 3 or a name in"),
        (CLEAN, ["--drop", "0"], "no column '0'"),
        (CLEAN, ["--label", "a,b"], "needs one label column"),
        (CLEAN.replace("b", "a"), ["--drop", "a"], "2 columns are named 'a'"),
        (CLEAN.replace("1.5,-2,y", '1.5,-2,"y'), [], "line 3: unexpected end of data; is a quote"),
        (CLEAN.replace("y", "é").encode("latin-1"), [], "line 3 is not UTF-8"),
        (b"PK\x03\x04\x14\0", [], "a workbook or a zip archive, not text: save the table as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1", [], "a workbook"),
        ("+1 1:0.5 2:1\n-1 1:2e-1\n-1\n", [], "LIBSVM format: save the table as CSV"),
        (ARFF + "{0 1, 2 x}\n", [], "sparse ARFF"),
        (ARFF + BODY + "1,?,x\n", [], "line 14, column 'b': missing value '?'"),
        ("a,b,Id,kind\n0.5,1,7,x\n1.5,1,9,y\n", [], "column 'Id': an id tells nothing"),
        ("a,b,kind\n?,1,x\n1,2,y\n3,2O,x\n", ["--skip-missing"], "line 4, column 'b': '2O'"),
        ("age,y\n18_25,a\n5_9,b\n", [], "line 2, column 'age': '18_25' is no number"),
        ("1,3.1\n2,3.10\n", [], "the labels '3.1' and '3.10' are one number"),
        ("1,7\n2,007\n", [], "the labels '7' and '007' are one number"),
        ("dose outcome\n4,5 ill\n5,5 well\n", [], "the comma may be a decimal point: pass --sep"),
        (f"{2**53},x\n{2**53 + 1},y\n", ["--no-header"], "line 2, column 1: a float cannot tell"),
        (
            "colour,shape,a,kind\nred,round,1,x\nblue,?,2,y\n",
            [],
            "'red' is no number, and so is 'round' in column 'shape'; --label names the label"
            " column, and --drop colour,shape leaves",
        ),
        (CLEAN.encode("utf-16"), [], "line 1 is not UTF-8"),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(run, text, flags, message):
    result = run(text, *flags)
    assert result.status == 2
    assert message in result.said.splitlines()[-1]


@pytest.mark.parametrize("test", [BODY, "A;B;KIND\n1;2;x\n", numbered(","), "1,2,x\n"])
def test_a_test_file_may_have_another_form(run, test):
    assert run(CLEAN, test=test).status == 0


PIECES = [
    *"\n\n,,;\t \"\r\0.-#%{}'\\",
    "True",
    "1",
    "0",
    "2.5",
    "1e999",
    "NA",
    "x",
    "X",
    "²",
    "\ufeff",
    "Unnamed: 0",
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
damaged = st.builds(
    lambda form, at, length, text: form[:at] + text + form[at + length :],
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 60),
    st.integers(0, 9),
    texts,
)
FLAGS = (
    "--header",
    "--no-header",
    "--skip-missing",
    "--label=1",
    "--label=a",
    "--drop=2",
    "--drop=,",
)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.binary() | texts | damaged, st.lists(st.sampled_from(FLAGS), max_size=2))
def test_any_file_gives_a_table_or_a_refusal_that_names_it(run, text, flags):
    result = run(text, *flags)
    assert result.table or (result.status == 2 and "train: " in result.said.splitlines()[-1])


TRACE = json.dumps(adaboost_ref.trace(X, Y, 2))


@given(st.integers(0, len(TRACE)), st.integers(0, 5), st.text('[]{},:"0123456789.e-NaInfity'))
def test_any_trace_file_gives_a_verdict_or_a_refusal_that_names_it(run, at, length, text):
    result = run(TRACE[:at] + text + TRACE[at + length :], command=["check"])
    assert (result.status, "train: " in result.said) in [(0, False), (1, False), (2, True)]
