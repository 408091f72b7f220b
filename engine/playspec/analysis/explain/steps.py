"""Put statements into English, as a nested list."""

from __future__ import annotations

from typing import Any

from playspec.analysis.explain.layout import Item
from playspec.analysis.explain.phrases import OR, SUM, Phrases, spoken
from playspec.language import syntax as s
from playspec.language.parser import parse_sentence
from playspec.runtime.naming import in_words
from playspec.spec import document as d

_MODES = {"or pass": ", or pass", "until pass": ", again and again until passing"}
_FIXED = {
    "stop": "stop repeating",
    "end_turn": "the turn ends",
    "reverse": "reverse the order of play",
}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def instructions(words: Phrases, body: d.Statements) -> list[Item]:
    """What is only announced, or is switched off by an option, is no rule and is left out."""
    items: list[Item] = []
    pending = list(body)
    while pending:
        match statement := pending.pop(0):
            case d.Scope(body=inner):
                items += instructions(words, inner)
            case d.Text():
                sentence = parse_sentence(statement)
                items.append(Item(sentence_case(_sentence(words, sentence)) + "."))
                if sentence.verb in ("let", "roll"):
                    name = sentence.parts[sentence.verb == "roll"].name
                    sort = words.sort(sentence.parts[1]) if sentence.verb == "let" else None
                    words = words.naming(name, f'"{spoken(name)}"', sort)
            case d.Block():
                chain = [statement]
                while pending and isinstance(later := pending[0], d.Block) and _is_else(later):
                    chain.append(later)
                    del pending[0]
                items += _blocks(words, chain)
    return items


def _is_else(block: d.Block) -> bool:
    return block.head.value.split()[0] == "else"


def _blocks(words: Phrases, chain: list[d.Block]) -> list[Item]:
    """A loop, or an `if` with all its `else`s."""
    branches: list[tuple[str, list[Item]]] = []
    for block in chain:
        head = parse_sentence(block.head, head=True)
        verb = "if" if head.verb == "else_if" else head.verb
        fixed = words.fixed(head.parts[0]) if verb == "if" else None
        if fixed is False:
            continue
        inner = words.knowing([head.parts[0].name]) if verb == "each" else words
        children = instructions(inner, block.body)
        if fixed is True or verb == "else":
            if not branches:
                return children
            branches.append(("otherwise", children))
            break
        branches.append(("otherwise, " * bool(branches) + _head(words, verb, head.parts), children))
    while branches and not branches[-1][1]:
        branches.pop()
    return [_nested(sentence_case(lead), children) for lead, children in branches]


def _nested(lead: str, children: list[Item]) -> Item:
    match children:
        case []:
            return Item(f"{lead}: nothing happens.")
        case [Item(text=text, children=())] if len(lead + text) < 120 and ":" not in text:
            return Item(f"{lead}: {text[0].lower()}{text[1:]}")
    return Item(f"{lead}:", children)


def _head(words: Phrases, verb: str, parts: tuple[Any, ...]) -> str:
    match verb, parts:
        case "if" | "while", [test]:
            return f"{verb} {words.test(test)}"
        case "repeat", [times]:
            return f"{words.say(times, SUM)} times" if times else "again and again"
        case "each_player", [start]:
            return "each player in turn" + (f", starting with {words.say(start)}" if start else "")
        case "each", [name, source]:
            return f"for each {spoken(name.name)} in {words.say(source)}"
    return f"for {words.say(parts[0])}"


def _sentence(words: Phrases, sentence: s.Sentence) -> str:
    say, verb = words.say, sentence.verb
    match verb, sentence.parts:
        case "move", [cards, under, zone]:
            return f"move {words.items(cards)} to {'the bottom of ' * bool(under)}{say(zone)}"
        case "draw" | "deal", [up_to, amount, source, zone]:
            return (
                f"{verb} {'up to ' * bool(up_to)}{say(amount, OR)} from {say(source, OR)} to "
                + (say(zone).replace("their ", "each player's ", verb == "deal"))
            )
        case "shuffle", [zone]:
            return f"shuffle {say(zone)}"
        case "reveal", [cards, seats]:
            return f"show {words.items(cards)} to {say(seats) if seats else 'everybody'}"
        case "tell", [test, _, cards]:
            return f"for each of {words.items(cards)}, tell everybody whether {words.test(test)}"
        case "set", [s.Name(name="next_player"), who]:
            return f"the next turn goes to {say(who)}"
        case "set", [s.Name(name="out"), s.Name(name="true" | "false" as flag)]:
            return f"the player is {'out' if flag == 'true' else 'back in'}"
        case "set", [name, value]:
            return f"set {say(name)} to {say(value)}"
        case "add" | "subtract", [value, name]:
            return f"{verb} {say(value, OR)} {'to' if verb == 'add' else 'from'} {say(name)}"
        case "reset", names:
            return f"reset {in_words([say(name).removeprefix('their ') for name in names])}"
        case "let", [name, value]:
            return f'work out "{spoken(name.name)}": {say(value)}'
        case "roll", [source, name]:
            return f'pick one of {words.items(source)} at random, and call it "{spoken(name.name)}"'
        case "choose", [*names, mode]:
            moves = in_words([name.name for name in names], "or")
            mode = " ".join((mode or "").split())
            return f"make a move ({moves})" + _MODES.get(mode, f", {mode}" if mode else "")
        case "do", [step]:
            return _do(words, step)
        case "end_game" | "fail", [reason]:
            lead = "the game ends" if verb == "end_game" else "the game cannot be played"
            because = reason.split(None, 1)[1].strip('"') if reason else ""
            if verb == "end_game" and "{" in because:
                because = words.template(d.Text(because, sentence.place))
            return f"{lead}, because {because}".rstrip(".") if because else lead
    return _FIXED[verb]


def _do(words: Phrases, step: s.Name | s.Attribute | s.Call) -> str:
    name = step.name if isinstance(step, s.Name) else step.name.name
    owner = None if isinstance(step, s.Name) else step.owner
    arguments = [words.say(x) for x in step.arguments] if isinstance(step, s.Call) else []
    if name not in words.rules.document.steps:
        return f"carry out {words.say(step)}" if owner else words.say(step)
    words.mentioned.add(name)
    text = f'follow "{sentence_case(spoken(name))}"'
    text += f" with {in_words(arguments)}" if arguments else ""
    return text + (f", for {words.say(owner)}" if owner else "")
