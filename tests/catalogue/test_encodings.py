import pytest

from shootout.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_late_first_accent_is_kept(sheet, encoding):
    rows = "".join(f"Gun {n},rifle,{'plain ' * 500}\n" for n in range(100))
    assert sheet(f"name,kind,note\n{rows}Föhn,rifle,\n".encode(encoding)).weapon("Föhn")


def test_plain_ascii_needs_no_note(sheet):
    assert sheet("name,kind\nFinch,smg\n").notes == ()


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b"\xff\xfea"])
def test_what_is_not_text_is_refused(sheet, data):
    with pytest.raises(InputError, match=r"mine.csv cannot be read as text.*save it as UTF-8"):
        sheet(data)


def test_a_sheet_that_is_not_in_the_named_encoding_is_refused(sheet):
    with pytest.raises(InputError, match="cannot be read as text"):
        sheet("name,kind\nFöhn,smg\n".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("title", ["BMG loads", "MZ", "ID3"])
def test_text_that_starts_like_a_picture_is_text(sheet, title):
    assert sheet(f"{title}\nname,kind\nRéal,smg\n").weapon("Réal")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.toml", '[[weapon]]\nname = "Föhn"\n'),
        ("mine.json", '[{"name": "Föhn", "kind": "smg"}]'),
        ("mine.yaml", "- name: Föhn\n  kind: smg\n"),
        ("mine.md", "|name|kind|\n|-|-|\n|Föhn|smg|\n"),
    ],
)
def test_other_formats_are_unicode_and_never_guessed(sheet, name, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert sheet(text.encode(encoding), name).weapon("Föhn")
    with pytest.raises(InputError, match=f"{name} is not UTF-8 text"):
        sheet(text.encode("cp1252"), name)
