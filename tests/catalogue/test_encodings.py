import pytest

from shootout.errors import InputError
from shootout.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_late_first_accent_is_kept(tmp_path, encoding):
    text = "name,kind\n" + "Gun,rifle\n" * 50_000 + "Föhn,rifle\n"
    (tmp_path / "long.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "long.csv") == text


def test_plain_ascii_needs_no_note(sheet):
    assert sheet("name,kind\nFinch,smg\n").notes == ()


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b"\xff\xfea", b"name,kind\0" + b"a" * 99])
def test_what_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "odd").write_bytes(data)
    with pytest.raises(InputError, match=r"odd is not text.*Save it as UTF-8"):
        read_text(tmp_path / "odd")
