"""Put statements into English, as a nested list."""

from __future__ import annotations

from playspec.analysis.explain.layout import Item
from playspec.analysis.explain.phrases import Phrases, spoken
from playspec.language import syntax as s
from playspec.language.parser import parse_sentence
from playspec.runtime.naming import in_words
from playspec.spec import document as d

_MODES = {"or pass": ", or pass", "until pass": ", again and again until passing"}
_FIXED = {
    "stop": "stop repeating",
    "end_turn": "the turn ends",
    "reverse": "reverse the order of play",
    "else": "otherwise",
}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def instructions(words: Phrases, body: d.Statements) -> list[Item]:
    """What is only announced is no rule, and is left out."""
    items: list[Item] = []
    for statement in body:
        match statement:
            case d.Scope(body=inner):
                items += instructions(words, inner)
            case d.Text():
                sentence = parse_sentence(statement)
                items.append(Item(sentence_case(_sentence(words, sentence)) + "."))
                if sentence.verb in ("let", "roll"):
                    words = words.knowing([sentence.parts[sentence.verb == "roll"].name], "")
            case d.Block():
                items.append(_block(words, statement))
    while items and items[-1].text.endswith(", nothing happens."):
        items.pop()
    return items


def _block(words: Phrases, block: d.Block) -> Item:
    head = parse_sentence(block.head, head=True)
    lead = sentence_case(_head(words, head))
    inner = words.knowing([head.parts[0].name]) if head.verb == "each" else words
    match instructions(inner, block.body):
        case []:
            return Item(f"{lead}, nothing happens.")
        case [Item(text=text, children=())] if len(lead + text) < 120:
            return Item(f"{lead}: {text[0].lower()}{text[1:]}")
        case children:
            return Item(f"{lead}:", children)


def _head(words: Phrases, head: s.Sentence) -> str:
    match head.verb, head.parts:
        case "if" | "while", [test]:
            return f"{head.verb} {words.say(test)}"
        case "else_if", [test]:
            return f"otherwise, if {words.say(test)}"
        case "repeat", [times]:
            return f"{words.say(times)} times" if times else "again and again"
        case "each_player", [start]:
            return "each player in turn" + (f", starting with {words.say(start)}" if start else "")
        case "each", [name, source]:
            return f"for each {spoken(name.name)} in {words.say(source)}"
        case "as", [who]:
            return f"for {words.say(who)}"
    return _FIXED[head.verb]


def _sentence(words: Phrases, sentence: s.Sentence) -> str:
    say, verb = words.say, sentence.verb
    match verb, sentence.parts:
        case "move", [cards, under, zone]:
            return f"move {words.items(cards, 0)} to {'the bottom of ' * bool(under)}{say(zone)}"
        case "draw" | "deal", [up_to, amount, source, zone]:
            return f"{verb} {'up to ' * bool(up_to)}{say(amount, 0)} from {say(source, 0)} to " + (
                say(zone).replace("their ", "each player's ", verb == "deal")
            )
        case "shuffle", [zone]:
            return f"shuffle {say(zone)}"
        case "reveal", [cards, seats]:
            return f"show {words.items(cards, 0)} to {say(seats) if seats else 'everybody'}"
        case "tell", [test, _, cards]:
            return f"for each of {words.items(cards)}, tell everybody whether {say(test)}"
        case "set", [s.Name(name="next_player"), who]:
            return f"the next turn goes to {say(who)}"
        case "set", [name, value]:
            return f"set {say(name)} to {say(value)}"
        case "add" | "subtract", [value, name]:
            return f"{verb} {say(value, 0)} {'to' if verb == 'add' else 'from'} {say(name)}"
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
