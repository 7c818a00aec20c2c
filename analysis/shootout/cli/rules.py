from typing import Any

import shootout
from shootout.cli.options import SYSTEMS, Form, Format, taking


@taking({"system": SYSTEMS["system"]})
def rules(form: Format = Form.table, **options: Any) -> None:
    """Every ruling and house rule, with its default and reason."""
    print(shootout.rules(**options).render(form.value), end="")
