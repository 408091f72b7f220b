"""The table of functions in docs/language.md. Run this file to rewrite it there."""

import re
from pathlib import Path

from playspec.language.builtins import BUILTINS

PAGE = Path(__file__).parents[1] / "docs" / "language.md"


def page_with_current_table():
    rows = {}
    for builtin in BUILTINS.values():
        rows.setdefault((builtin.forms, builtin.gives, builtin.help), []).append(builtin.name)
    lines = ["| function | arguments | gives | |", "|---|---|---|---|"]
    for (forms, gives, help_text), names in rows.items():
        names = ", ".join(f"`{name}`" for name in names)
        lines.append(
            f"| {names} | {' or '.join(f'`({x})`' for x in forms)} | {gives} | {help_text} |"
        )
    table = "\n".join(["<!-- functions -->", *lines, "<!-- end -->"])
    text = PAGE.read_text(encoding="utf-8")
    return re.sub(r"<!-- functions -->.*?<!-- end -->", lambda _: table, text, flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(page_with_current_table(), encoding="utf-8")
