from typing import Annotated

import typer

import shootout
from shootout.cli.options import Form, Format


def dice(
    expression: Annotated[list[str], typer.Argument(help="Such as 3d6+1, 3½d6, d%, 4d6kh3 or d6!")],
    form: Format = Form.table,
) -> None:
    """The exact odds of some dice."""
    print(shootout.dice(" ".join(expression)).render(form.value), end="")
