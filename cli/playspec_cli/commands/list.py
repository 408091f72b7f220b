"""`playspec list`."""

from __future__ import annotations

import re

import click
from rich.text import Text

import playspec
from playspec_cli import common
from playspec_cli.terminal import layout
from playspec_cli.wording import player_counts


@click.command()
def command() -> None:
    """List the bundled games."""
    files = playspec.bundled_specs()
    games = {name: playspec.load(path) for name, path in files.items()}
    console = common.console()
    labels = layout.aligned(
        [
            [Text(name, "bold"), Text(player_counts(game.player_counts, "-"), "dim")]
            for name, game in games.items()
        ]
    )
    rows = list(zip(labels, map(_summary, games.values()), strict=True))
    if console.is_terminal:
        layout.write(console, layout.labelled(console, rows))
    else:
        layout.write(console, layout.aligned(rows))
    folder = next(iter(files.values())).parent
    click.echo(f"Their files are in {playspec.printable(str(folder))}", err=True)


def _summary(game: playspec.Game) -> Text:
    first_sentence = re.split(r"(?<=[.!?]) ", " ".join(game.about.split()))[0]
    return common.text(": ".join(filter(None, [game.name, first_sentence])))
