from typing import Any

import shootout
from shootout.cli.options import ENTRIES, Form, Format, taking


@taking(ENTRIES)
def stats(form: Format = Form.table, **options: Any) -> None:
    """Each system's stats, and where each came from."""
    print(shootout.stats(**options).render(form.value), end="")
