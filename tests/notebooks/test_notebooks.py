"""Each notebook runs, and then its file in findings/ checks its prose, in the same kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
FINDINGS = Path(__file__).with_name("findings")
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def test_the_index_lists_every_notebook():
    listed = re.findall(r"\((\S+\.ipynb)\)", (FOLDER / "README.md").read_text(encoding="utf-8"))
    assert listed == [path.name for path in NOTEBOOKS] != []


def test_every_file_of_findings_has_a_notebook():
    assert sorted(path.stem for path in FINDINGS.glob("*.py")) == [path.stem for path in NOTEBOOKS]


@each_notebook
def test_it_runs_finds_what_it_says_and_leaves_no_files(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    findings = (FINDINGS / f"{path.stem}.py").read_text(encoding="utf-8")
    notebook.cells.append(nbformat.v4.new_code_cell(findings))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert list(tmp_path.iterdir()) == []


@each_notebook
def test_it_is_saved_fit_to_read(path):
    """If not, run docs/refresh_notebooks.py."""
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any(re.search(r"(?m)^\s*assert ", cell.source) for cell in code), "Use findings/"
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [each for each in outputs if each.get("name") == "stderr" or "traceback" in each]
    assert path.stat().st_size < 600_000
    for output in outputs:
        output.get("data", {}).pop("image/png", None)
    unwanted = r"/tmp/|/home/|/Users/|site-packages|jupyter\.widget"
    assert not re.findall(unwanted, nbformat.writes(notebook))
