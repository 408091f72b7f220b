"""Work out, from the text around a YAML syntax error, what the author meant.

libyaml and PyYAML word their errors differently, and often point past the cause. So each
diagnosis reads the lines itself, and takes little more than a position from the parser.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

import yaml

from playspec.spec.problems import code
from playspec.spec.slips import (
    CURLY,
    HEAD,
    MAX_DEPTH,
    PROSE_KEYS,
    TOO_DEEP,
    VERB,
    in_quotes,
    is_open,
)

_WINDOW = 2000
_LOOK_BACK = 200
_LEAD = re.compile(r"\s*(?:-(?:\s+|$))*")
_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'\[{#].*?):(?:\s+|$)""")
_QUOTED = re.compile(r"""\"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""")
_OPAQUE = re.compile(rf"(?<![^\s\[{{,])(?:{_QUOTED.pattern}|#.*)")
_KEY_ALONE = re.compile(
    r"(?!(?:and|or|where)\b)([^\W\d]\w*(?:\([^)]*\))?)(?:\s*=(?!=)\s*|\s+(?![-+*/%<>=!] )|$)(.*)"
)
_INDEXED = re.compile(r"[^\s\[{,:][ ]*([\[{])")


@dataclass(frozen=True, slots=True)
class Slip:
    """Lines and columns count from 0. With `mended` in its line's place, parsing can go on."""

    line: int
    column: int
    message: str
    hint: str
    mended: str | None = None


class _Line:
    """A line cut into its indentation and dashes, its key, and its value."""

    def __init__(self, lines: list[str], number: int) -> None:
        self.number = number
        self.text = lines[number][:_WINDOW]
        # With quoted text and comments blanked out, every sign that is left is YAML's own.
        self.bare = _OPAQUE.sub(
            lambda found: "" if found[0][0] == "#" else '"' * len(found[0]), self.text
        ).rstrip()
        self.indent = len(self.text) - len(self.text.lstrip())
        lead = _LEAD.match(self.bare)
        self.start = lead.end() if lead else 0
        self.dashed = self.start > self.indent and bool(self.bare)
        self.body = self.text[self.start : len(self.bare)]
        key = _KEY.match(self.body)
        self.key = key[1] if key else ""
        self.value_start = self.start + (key.end() if key else 0)
        self.value = self.text[self.value_start : len(self.bare)]

    def slip(self, column: int, message: str, hint: str, body: str | None = None) -> Slip:
        mended = None if body is None else self.text[: self.start] + body
        return Slip(self.number, column, message, hint, mended)

    def quote_value(self, column: int, message: str, value: str = "") -> Slip:
        fixed = self.text[self.start : self.value_start] + in_quotes(value or self.value)
        return self.slip(column, message, f"Put the text in quotes: {code(fixed, 100)}", fixed)


class _Scene:
    """Where the parser gave up, and where the thing that it was reading began."""

    def __init__(self, error: yaml.YAMLError, lines: list[str]) -> None:
        self._lines = lines
        self.complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
        self.in_escape = "escape" in self.complaint or "hex" in self.complaint
        mark = getattr(error, "problem_mark", None)
        begun = getattr(error, "context_mark", None) or mark
        self.line = self._at(mark.line if mark else 0)
        self.column = min(mark.column if mark else 0, len(lines[self.line.number]))
        self.begun = self._at(begun.line if begun else 0)
        self.begun_column = begun.column if begun else 0
        # These two are noticed only lines later, or at the end of the file.
        unclosed = "quoted" in self.complaint and not self.in_escape
        if unclosed or "simple key" in self.complaint:
            self.line, self.column = self.begun, self.begun_column

    def _at(self, number: int) -> _Line:
        return _Line(self._lines, min(number, len(self._lines) - 1))

    def closes(self, line: _Line) -> bool:
        """Whether the quote that opens the value of `line` ends on the line of the error."""
        between = self._lines[line.number + 1 : self.line.number]
        quote = line.text[line.value_start]
        return quote in self.line.text and not any(quote in text for text in between)

    def above(self) -> Iterator[_Line]:
        """The nearest lines above that hold anything, nearest first."""
        numbers = range(self.line.number - 1, max(-1, self.line.number - _LOOK_BACK), -1)
        return (line for line in map(self._at, numbers) if line.bare)


def explain(error: yaml.YAMLError, lines: list[str]) -> Slip:
    scene = _Scene(error, lines)
    for diagnose in _DIAGNOSES:
        if slip := diagnose(scene):
            return slip
    hint = "Check its indentation, and put text with any of `: # [ ] { }` in quotes."
    return scene.line.slip(scene.column, "this line cannot be read as YAML", hint)


def _depth(scene: _Scene) -> Slip | None:
    """libyaml reads ahead, and can meet its own limit before any event shows the depth."""
    depth = 0
    for column, char in enumerate(scene.line.bare):
        depth += (char in "[{") - (char in "]}")
        if depth >= MAX_DEPTH:
            return scene.line.slip(column, *TOO_DEEP)
    return None


def _tab(scene: _Scene) -> Slip | None:
    line = scene.line
    column = line.text.find("\t", 0, max(line.start, line.indent))
    if column >= 0:
        hint = "Indent with spaces, two for each level."
        return line.slip(column, "YAML does not allow a tab in indentation", hint)
    if line.text[scene.column : scene.column + 1] == "\t":
        return line.slip(scene.column, "YAML does not allow a tab here", "Type a space instead.")
    return None


def _conflict(scene: _Scene) -> Slip | None:
    for line in (scene.line, *scene.above()):
        if line.text.startswith("<<<<<<<"):
            hint = "Keep one side, and delete the lines of `<`, `=` and `>`."
            return line.slip(0, "a merge conflict was left in this file", hint)
    return None


def _say_without_colon(scene: _Scene) -> Slip | None:
    line = scene.line
    found = re.search(rf"(?:^|: +)(say) +([\"'{CURLY}].*|.*: .*)", line.body)
    if not found or line.key in PROSE_KEYS:
        return None
    words = in_quotes(found[2].strip(f"\"'{CURLY}"))
    hint = f"Write {code(f'- say: {words}', 100)}" + (
        " on the next line." if found.start() else "."
    )
    fixed = line.body[: found.start(1)] + "stop"
    return line.slip(line.start + found.end(1), "`say` needs a colon before its text", hint, fixed)


def _curly_quotes(scene: _Scene) -> Slip | None:
    line = scene.line
    if not line.value or line.value[0] not in CURLY:
        return None
    message = "these are curly quotes, which YAML reads as letters"
    return line.quote_value(line.value_start, message, line.value.strip(CURLY))


def _quotes(scene: _Scene) -> Slip | None:
    if scene.in_escape:
        column = max(0, scene.line.text.rfind("\\", 0, scene.column + 1))
        hint = "Write `\\\\` for a backslash, or use single quotes."
        return scene.line.slip(column, "in double quotes, a backslash starts an escape", hint)
    # An open quote runs on to the next quote in the file, and the parser stumbles only there.
    for line in (*scene.above(), scene.line):
        rest = line.text[line.value_start :]
        if not rest.startswith(("'", '"')):
            continue
        closed = _QUOTED.match(rest)
        if not closed and (line is scene.line or scene.closes(line)):
            hint = f"End the text with a straight {rest[0]}."
            return line.slip(line.value_start, "this quote is never closed", hint)
        if closed and line is scene.line and line.value[closed.end() :].strip():
            message = "the quoted text ends here, but more follows"
            inner = line.value[1:-1] if line.value[-1] == rest[0] else line.value
            return line.quote_value(line.value_start + closed.end() - 1, message, inner)
    if "quoted" in scene.complaint:
        return scene.begun.slip(scene.begun_column, "this quote is never closed", "Close it.")
    return None


def _text_after_brackets(scene: _Scene) -> Slip | None:
    line = scene.line
    value = line.bare[line.value_start :]
    if not value.startswith(("[", "{")):
        return None
    depth = 0
    for index, char in enumerate(value):
        depth += (char in "[{") - (char in "]}")
        if depth == 0:
            rest = value[index + 1 :].strip()
            if not rest.strip(",]}"):
                return None
            what = "list" if value[0] == "[" else "mapping"
            message = f"YAML reads a value that starts with `{value[0]}` as a {what}, "
            return line.quote_value(line.value_start, f"{message}which nothing may follow")
    return None


def _brackets(scene: _Scene) -> Slip | None:
    line = scene.line
    sign = line.text[scene.column : scene.column + 1]
    if "flow" not in scene.complaint:
        if sign in ("]", "}"):
            return line.slip(scene.column, f"this `{sign}` closes nothing", "Delete it.")
        return None
    for found in _INDEXED.finditer(line.bare, line.value_start):
        if found.start(1) == scene.column:
            start = max(line.bare.rfind(mark, 0, scene.column) for mark in (": ", ", ", "[", "{"))
            start += 1
            end = re.compile(r"(?:[^\[\]{},]|\[[^\]]*\]|\{[^}]*\})*").match(line.bare, start)
            stop = end.end() if end else start
            value = in_quotes(line.text[start:stop].strip())
            return line.slip(
                scene.column,
                f"inside braces or square brackets, YAML takes this `{found[1]}` for its own",
                f"Put the value in quotes, {code(value, 100)}, or give each entry a line of its "
                "own, without the outer brackets.",
                f"{line.text[line.start : start]} {value}{line.text[stop:]}",
            )
    return None


def _open_brackets(scene: _Scene) -> Slip | None:
    if "flow" not in scene.complaint:
        return None
    line, begun = scene.line, scene.begun
    opening = begun.text[scene.begun_column : scene.begun_column + 1]
    rest = begun.bare[scene.begun_column :]
    closing = {"[": "]", "{": "}"}.get(opening)
    if closing and rest.count(opening) > rest.count(closing):
        comment = begun.text[len(begun.bare) :]
        if closing in comment and "#" in comment:
            column = len(begun.bare) + comment.index("#")
            message = f"this `#` starts a comment, which swallows the `{closing}`"
            return begun.slip(column, message, "Put the text that has the `#` in quotes.")
        if not rest.endswith((",", opening)) or not line.bare:
            message, fixed = f"this `{opening}` is never closed", begun.body + closing
            return begun.slip(scene.begun_column, message, f"Add the `{closing}`.", fixed)
    key = re.search(r"\w+$", line.text[: scene.column])
    if key and line.text[scene.column :].startswith(":"):
        hint = "Add it. If the colon is part of some text, put that text in quotes."
        return line.slip(key.start(), f"a comma is missing before {code(key[0])}", hint)
    hint = "Part the entries with commas, and put text with any of `, : [ ] { }` in quotes."
    return line.slip(scene.column, "inside braces or square brackets, this cannot stand here", hint)


def _second_colon(scene: _Scene) -> Slip | None:
    line = scene.line
    second = re.compile(r":(\s|$)").search(line.bare, line.value_start)
    if not line.key or not second or line.value[0] in "[{":
        return None
    if line.key not in PROSE_KEYS and (HEAD.match(line.value) or line.value.startswith("say:")):
        under = f"{' ' * 4}- {line.value[:100]}"
        return line.slip(
            line.value_start,
            "a line can hold only one `key:`, so this must start a line of its own",
            f"Write:\n{'- ' * line.dashed}{line.key[:100]}:\n{under}",
            f"{line.key}:" + (" stop" if line.bare[second.end() :] else ""),
        )
    message = "a colon and a space inside text make YAML see a second key"
    return line.quote_value(second.start(), message)


def _reserved_sign(scene: _Scene) -> Slip | None:
    line = scene.line
    if line.body.startswith(":"):
        return line.slip(line.start, "this colon has no key before it", "Add the key's name.")
    if line.key and line.value.startswith("- "):
        hint = "Move the dash to the next line, and indent it."
        return line.slip(line.value_start, "a list cannot start on the line of its key", hint)
    if line.value and line.value[0] in "@`%*&!|>,?]}" and scene.column >= line.value_start:
        if line.value in ("|", ">", "|-", ">-"):
            return None
        message = f"YAML gives a `{line.value[0]}` at the start of a value a meaning of its own"
        return line.quote_value(line.value_start, message)
    return None


def _loose_line(scene: _Scene) -> Slip | None:
    """A line with no colon swallows those under it, up to the first that has one."""
    above = list(scene.above())
    if "simple key" in scene.complaint:
        return _unfinished(scene.line) or _stray(scene.line, above[0] if above else scene.line)
    for line in takewhile(lambda line: not line.key, above):
        swallows = line.indent < scene.line.indent or not (line.dashed or scene.line.dashed)
        if swallows and (slip := _unfinished(line)):
            return slip
    return None


def _unfinished(line: _Line) -> Slip | None:
    """A key or a dash that lacks a character."""
    body = line.body
    if HEAD.match(body) and ":" not in body:
        column, fixed = len(body), f"{body}:"
        message = f"{code(body)} needs a colon before the lines under it"
    elif line.dashed or _is_statement(line):
        return None
    elif spaceless := re.match(r"[\w ]+:(?=\S)", body):
        column, fixed = spaceless.end() - 1, body.replace(":", ": ", 1)
        message = "a colon needs a space after it"
    elif body.startswith(("-", "–", "—", "•")):
        column, fixed = 0, f"- {body[1:].strip()}"
        message = "an item of a list starts with a plain dash and a space"
    elif found := _KEY_ALONE.fullmatch(body):
        column, fixed = found.end(1), f"{found[1]}: {found[2]}".strip()
        message = f"{code(found[1])} needs a colon after it"
    else:
        return None
    hint = f"Write {code('- ' * line.dashed + fixed, 100)}."
    return line.slip(line.start + column, message, hint, fixed)


def _stray(line: _Line, above: _Line) -> Slip:
    if _is_statement(line):
        further = f", indented under {code(above.key)}" if above.key and not above.value else ""
        hint = f"Start each statement with a dash{further}: {code(f'- {line.body}', 100)}"
        return line.slip(line.start, "this statement has no dash", hint)
    hint = "If it goes on from the line above, indent it further than that line."
    return line.slip(line.start, "this line has neither a `key:` nor a dash", hint)


def _indentation(scene: _Scene) -> Slip | None:
    line, above = scene.line, list(scene.above())
    if not above or not line.bare:
        return None
    last = above[0]
    level = next((other for other in above if other.indent <= line.indent), last)
    if not line.dashed and ((level.dashed and level.indent == line.indent) or _is_statement(level)):
        target = line if level.dashed else level
        hint = f"Start each statement with a dash: {code(f'- {target.body}', 100)}"
        return target.slip(target.start, "this line stands in a list, but has no dash", hint)
    if line.dashed and level.indent == line.indent and not level.dashed:
        hint = "Indent it under the key that it belongs to."
        return line.slip(line.indent, "this dash stands among keys, not in a list", hint)
    if line.indent > last.indent and last.value and not is_open(last.value):
        message = f"this is indented under line {last.number + 1}, which already has its value"
        hint = "Line it up with that line, or move that line's value down to a line of its own."
        return line.slip(line.indent, message, hint)
    if level.indent > line.indent and line.number < _LOOK_BACK and not line.indent:
        hint = "Start it at the left edge, like the other top keys."
        return above[-1].slip(above[-1].indent, "the first key is indented", hint)
    if level.indent != line.indent:
        depths = sorted({other.indent for other in above[: above.index(level) + 1]})[:2]
        hint = f"Indent it by {' or '.join(map(str, depths))} spaces, not {line.indent}."
        return line.slip(line.indent, "this line does not line up with any above it", hint)
    return None


def _is_statement(line: _Line) -> bool:
    return not line.dashed and not line.key and bool(VERB.match(line.body))


_DIAGNOSES: tuple[Callable[[_Scene], Slip | None], ...] = (
    _depth,
    _tab,
    _conflict,
    _say_without_colon,
    _curly_quotes,
    _quotes,
    _text_after_brackets,
    _brackets,
    _open_brackets,
    _second_colon,
    _reserved_sign,
    _loose_line,
    _indentation,
)
