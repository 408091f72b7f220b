"""The browser table: a server, and the page in `static/`. `docs/table.md` describes both."""
