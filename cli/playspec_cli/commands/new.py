"""`playspec new`."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from string import Template

import click

import playspec

_SUFFIXES = (".yaml", ".yml")


@click.command()
@click.argument("name")
@click.option("--from", "base", metavar="SPEC", help="Start an overlay that changes this game.")
def command(name: str, base: str | None) -> None:
    """Write NAME.yaml, a small game to start from. No file is ever replaced."""
    path = Path(name if name.lower().endswith(_SUFFIXES) else f"{name}.yaml")
    title = " ".join(path.stem.replace("_", " ").replace("-", " ").split())
    if not title or path.name.startswith(".") or playspec.printable(name) != name:
        raise click.BadParameter("give the game's name, such as `my-game`", param_hint="NAME")
    shown = shlex.quote(f"./{path}" if str(path).startswith("-") else str(path))
    fields = {"name": _quoted(title[0].upper() + title[1:]), "file": shown}
    template = files("playspec_cli") / "starters" / ("overlay.yaml.in" if base else "game.yaml.in")
    fields.update(_overlay(base, path) if base else {})
    text = Template(template.read_text(encoding="utf-8")).substitute(fields)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise click.BadParameter(f"{path} exists; it was left alone", param_hint="NAME") from None
    click.echo(f"Wrote {path}. Next:\n  playspec play {shown}\n  playspec validate {shown}")


def _quoted(text: str) -> str:
    """As a YAML scalar that is read back as this very text."""
    words = text.replace("-", " ").replace("/", " ").replace(".", " ").split(" ")
    plain = text[0].isalpha() and all(word.isalnum() for word in words)
    if plain and text.lower() not in ("true", "false", "null", "none"):
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _overlay(base: str, path: Path) -> dict[str, str]:
    game = playspec.load(base)
    if Path(base).is_file():
        extends = Path(os.path.relpath(Path(base).resolve(), path.parent.resolve())).as_posix()
        if not extends.lower().endswith(_SUFFIXES):
            raise click.BadParameter("a spec to extend must end in .yaml", param_hint="--from")
    else:
        extends = game.files[0].stem
        hiding = (path.with_name(extends + suffix) for suffix in _SUFFIXES)
        if other := next((x for x in hiding if x != path and x.exists()), None):
            message = f"{other} would be extended in place of the bundled game; name that file"
            raise click.BadParameter(message, param_hint="--from")
    return {
        "extends": _quoted(extends),
        "base": " ".join(playspec.printable(game.name).split()),
        "ideas": "\n".join(_ideas(game)),
    }


def _ideas(game: playspec.Game) -> Iterator[str]:
    """Changes that fit this game, as comments: each works once its `# ` is taken away."""
    data = game.to_dict()
    if data["options"]:
        yield from ("", "## Change a setting.", "# options:")
        for name, value in data["options"].items():
            yield f"#   {name}: {json.dumps(value, ensure_ascii=False)}"
    if action := next((name for name in data["actions"] if name != "pass"), None):
        yield from ("", "## Add to an action, with `before` or `after`.", "# actions:")
        yield from (f"#   {action}:", "#     before:", '#       - say: "A house rule applies."')
    if game.start(seed=1).view("referee").to_dict()["scores"]:
        yield from (
            "",
            "## Change a formula. `base` is the value that it had.",
            "# score: 2 * base",
        )
