"""The lexicon's files, as people save them and as they go wrong."""

import pytest

from halogen.errors import HalogenError
from halogen.lexicon import data


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "derived").mkdir()
    monkeypatch.setattr(data, "FOLDER", tmp_path)
    return tmp_path


def test_a_byte_order_mark_crlf_and_comments_change_nothing(folder):
    text = "\ufeff; note\r\nformat 1\r\n\r\n[pets] ; more\r\ncat dog ; not this\r\n[Pets]\r\nfish"
    (folder / "saved.txt").write_bytes(text.encode())
    assert data.items("saved.txt", "pets") == {"cat", "dog", "fish"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("newer.txt", b"format 2\n[a]\nx y\n", "newer.txt must have `format 1`"),
        ("latin.txt", b"format 1\n[a]\ncaf\xe9 y\n", "cannot read the lexicon file latin.txt"),
        ("pattern.txt", b"format 1\n[a]\n(x y\n", r"bad pattern under \[a\]"),
    ],
)
def test_a_bad_file_is_named(folder, name, content, message):
    (folder / name).write_bytes(content)
    with pytest.raises(HalogenError, match=message):
        data.rules(name, "a")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_table_finds_its_keys_and_no_others(folder, newline):
    keys = ["Z", "a", "a b", "ab", "b", "é"]
    lines = ["format 1", *(f"{key}\t{key}!\t" for key in keys), ""]
    (folder / "derived" / "small.tsv").write_bytes(newline.join(lines).encode())
    table = data.Table("small.tsv")
    assert [table.get(key) for key in keys] == [[f"{key}!", ""] for key in keys]
    assert [table.get(key) for key in ("", "A", "aa", "ü", "a\ta!", "format 1")] == [[]] * 6


def test_a_missing_table_is_named(folder):
    with pytest.raises(HalogenError, match=r"cannot read the lexicon table gone\.tsv"):
        data.Table("gone.tsv")


@pytest.mark.parametrize("name", ["words", "forms", "roots", "sounds", "senses", "synsets"])
def test_the_shipped_tables_are_sorted(name):
    lines = data.FOLDER.joinpath("derived", f"{name}.tsv").read_bytes().splitlines()[1:]
    assert len(lines) > 100
    assert lines == sorted(lines)
