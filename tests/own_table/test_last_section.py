"""The lab's last section, run from the page's own cells as a reader would."""

import re
from contextlib import suppress

import pytest

import lib
from tools.book import source

VISIBLE = r"```\{code-cell\} ipython3\n(?::tags: \[slide(?:-output)?\]\n)?(?!:tags)(.*?)```"
CELLS = re.findall(VISIBLE, source("11-lab"), re.S)
NEEDED = next(i for i, cell in enumerate(CELLS) if cell.startswith("def costliest")) + 1
FIRST = next(i for i, cell in enumerate(CELLS) if "lib.own_table" in cell)
MINE = next(i for i, cell in enumerate(CELLS) if "# change this" in cell)
BIRDS = lib.penguin_table()
CSV = BIRDS.to_csv(index=False)


@pytest.fixture(scope="module")
def notebook():
    """The names left by the cells that the section asks for, and by the section as it stands."""
    names = {}
    exec("\n".join(CELLS[:NEEDED] + CELLS[FIRST:]), names)
    return names


def edited(file, label="species"):
    """The cells from the one with the marked lines on. `file` is as the reader types it."""
    mine = re.sub(r"(?m)^file = .*", lambda _: f"file = {file}", CELLS[MINE])
    return [re.sub(r"(?m)^label = .*", f"label = {label!r}", mine), *CELLS[MINE + 1 :]]


@pytest.fixture
def last_section(notebook, tmp_path):
    """Run the section on the text of a CSV file."""

    def run(text, label="species"):
        path = tmp_path / "mine.csv"
        path.write_text(text, encoding="utf-8")
        names = dict(notebook)
        exec("\n".join(edited(repr(str(path)), label)), names)
        return names

    return run


def test_as_it_stands_it_reads_the_penguins(notebook, capsys):
    exec("\n".join(CELLS[MINE:]), dict(notebook))
    assert "baseline" in capsys.readouterr().out.split("Kept 342 rows")[1]


@pytest.mark.parametrize("file", ['"absent.csv"', "plants.csv", r'"C:\Users\me\plants.csv"'])
def test_after_a_failed_read_no_cell_prints_scores(notebook, capsys, file):
    names = dict(notebook)
    for cell in edited(file):
        with suppress(FileNotFoundError, NameError, SyntaxError):
            exec(cell, names)
    assert capsys.readouterr().out == ""


def test_it_says_what_it_dropped(last_section, capsys):
    names = last_section(BIRDS.assign(notes=None, site=1).to_csv())
    assert {name.split("=")[0] for name in names["X"]} == set(BIRDS) - {"species"}
    printed = capsys.readouterr().out
    for dropped in ("'Unnamed: 0': it only numbers", "'notes': it is empty", "'site': it never"):
        assert f"Dropped column {dropped}" in printed
    assert "Dropped 2 of 344 rows" in printed


@pytest.mark.parametrize(
    "labels", [("no", "yes"), (False, True), (0, 1), (-1, 1), (1, 2), ("None", "Mild")]
)
@pytest.mark.parametrize("gap", [False, True])
def test_any_two_labels_give_the_same_report(last_section, capsys, labels, gap):
    male = BIRDS["sex"].map(dict(zip(("female", "male"), labels, strict=True)))
    table = BIRDS.assign(sex=male)
    last_section((table if gap else table.dropna()).to_csv(index=False), "sex")
    printed = capsys.readouterr().out
    assert f"  {labels[1]} (168)\n  {labels[0]} (165)" in printed
    assert re.search(r"baseline +0\.693", printed)
    assert float(re.search(r"test .* (\S+)%", printed)[1]) > 85


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace("species", "kind"), "no column 'species'; the columns are 'kind'"),
        (CSV.replace("39.5", "lost", 1), "'bill_length_mm' looks numeric.*'lost' at index 1"),
        (CSV.replace("Adelie", "adelie ", 9), "both 'Adelie' and 'adelie'"),
        (CSV + "Total,,1,1,1,1,,1\n", "only 1 of 'Total'"),
        (BIRDS.assign(species=None).to_csv(index=False), "nothing under the heading"),
        (BIRDS[:50].to_csv(index=False), "two are needed"),
        (BIRDS[["species"]].assign(site=1).to_csv(), "No numeric feature"),
    ],
    ids=lambda value: value[:20],
)
def test_a_misread_table_stops_with_the_cure(last_section, text, message):
    with pytest.raises(ValueError, match=message):
        last_section(text)
