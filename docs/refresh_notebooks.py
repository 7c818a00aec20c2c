"""Run notebooks and save them as they are committed: small, and with nothing of this machine.

Usage: python docs/refresh_notebooks.py [NOTEBOOK]...
"""

import sys
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from following import ROOT
from refresh import smaller

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_progress(output)]
            for data in (output.get("data", {}) for output in cell.outputs):
                data.pop(WIDGET, None)
                if "image/png" in data:
                    data["image/png"] = b64encode(smaller(b64decode(data["image/png"]))).decode()
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)


def is_progress(output: nbformat.NotebookNode) -> bool:
    is_bar = output.output_type == "display_data" and WIDGET in output.data
    return is_bar or output.get("name") == "stderr"


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(ROOT.glob("notebooks/*.ipynb")):
        print(name)
        refresh(Path(name))
