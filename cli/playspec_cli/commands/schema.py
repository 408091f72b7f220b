"""`playspec schema`."""

import json

import click

import playspec


@click.command()
def command() -> None:
    """Print the JSON Schema of a spec, for an editor."""
    click.echo(json.dumps(playspec.json_schema(), indent=2))
