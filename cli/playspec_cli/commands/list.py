"""`playspec list`."""

from __future__ import annotations

import re

import click
from rich.text import Text

import playspec
from playspec_cli import common
from playspec_cli.terminal import layout


@click.command()
def command() -> None:
    """List the bundled games."""
    files = playspec.bundled_specs()
    games = {name: playspec.load(path) for name, path in files.items()}
    console = common.console()
    labels = layout.aligned([[Text(name, "bold"), _players(game)] for name, game in games.items()])
    rows = list(zip(labels, map(_summary, games.values()), strict=True))
    if console.is_terminal:
        layout.write(console, layout.labelled(console, rows))
    else:
        layout.write(console, layout.aligned(rows))
    folder = next(iter(files.values())).parent
    click.echo(f"Their files are in {playspec.printable(str(folder))}", err=True)


def _players(game: playspec.Game) -> Text:
    least, most = game.player_counts[0], game.player_counts[-1]
    unbroken = 1 < len(game.player_counts) == most - least + 1
    count = f"{least}-{most}" if unbroken else " or ".join(map(str, game.player_counts))
    return Text(f"{count} player{'s' * (most > 1)}", "dim")


def _summary(game: playspec.Game) -> Text:
    first_sentence = re.split(r"(?<=[.!?]) ", " ".join(game.about.split()))[0]
    return common.text(": ".join(filter(None, [game.name, first_sentence])))
