"""Writes a sound game file from a few counts, each of which multiplies some of the others."""

import json
from collections import defaultdict

HEAD = 'format = "picnic-game"\nversion = 1\ntitle = "Large"\n'
# Each count, with the values that it may take.
COUNTS = {
    "name": (0, 20, 70),
    "text": (0, 100, 450),
    "letter": (0, 1, 2),
    "choices": (0, 3, 30, 90),
    "options": (1, 18, 40, 100),
    "entries": (1, 18, 60),
    "rated": (0, 1, 5),
    "bags": (0, 1, 4, 30),
    "items": (1, 50, 2000),
    "item_fields": (0, 3, 30),
    "held": (0, 5, 50),
    "tags": (0, 2, 20),
    "picks": (0, 1, 4, 40),
    "offers": (1, 50, 500),
    "list_fields": (0, 3, 30),
    "boxes": (0, 1, 10),
    "rolls": (0, 5, 50, 300),
    "actions": (0, 5, 50, 200),
    "asks": (0, 2, 8),
    "ask_kind": (0, 1, 2, 3, 4),
    "results": (0, 3, 20),
    "effects": (0, 2, 8),
    "references": (1, 5, 40),
    "tables": (0, 6, 40, 1000),
    "rows": (1, 100, 1000),
    "doing": (0, 1),
    "sheets": (0, 2, 12),
}


def _toml(held):
    if isinstance(held, dict):
        return "{" + ",".join(f"{key}={_toml(it)}" for key, it in held.items()) + "}"
    if isinstance(held, list):
        return "[" + ",".join(map(_toml, held)) + "]"
    return json.dumps(held, ensure_ascii=False)


def large_game(**counts):
    n = defaultdict(int, {key: values[0] for key, values in COUNTS.items()} | counts)
    letter = "a&\N{GAME DIE}"[n["letter"]]
    text = letter * n["text"]

    def name(at):
        return f"n{at}{letter * n['name']}"

    def many(count, key, make):
        return {f"{key}{at}": make(at) for at in range(n[count])}

    def options(count=n["options"]):
        return [{"name": name(at), "text": text} if text else name(at) for at in range(count)]

    def choice(at):
        return {"kind": "choice", "label": name(at), "options": options()}

    def tags(at):
        return [f"t{at}_{each}" for each in range(n["tags"])]

    def ask(at):
        kinds = [
            {"kind": "choice", "options": options()},
            {"kind": "field", "of": [*many("rated", "r", str), "hp"]},
            {"kind": "item"} if n["bags"] else {"kind": "tick"},
            {"kind": "pick", "of": "p0"} if n["picks"] else {"kind": "tick"},
            {"kind": "target"},
        ]
        return kinds[n["ask_kind"]] | {"label": name(at)}

    total = "+".join(["@c0" if n["choices"] else "@hp"] * n["references"])
    effect = {"change": {"hp": total}} | ({"then": [{"text": text}] * n["effects"]} if n["effects"] else {})

    def deed(at):
        return {"label": name(at), "hint": text, "ask": many("asks", "q", lambda each: ask(at * 8 + each))}

    def roll(at):
        results = [{"name": name(it), "when": f"main == {it + 1}"} | effect for it in range(n["results"])]
        return deed(at) | {"dice": {"main": "d100"}, "results": results}

    def offer(at):
        return {
            "key": f"e{at}",
            "name": name(at),
            "text": text,
            "tags": tags(at),
            "boxes": many("boxes", "b", choice),
        }

    # Past these, it is too long anyway, and writing it would be the costly part.
    each_choice = n["options"] * (5 + n["name"] + n["text"])
    deeds, asks = n["rolls"] + n["actions"], n["asks"] * (each_choice if not n["ask_kind"] else 20)
    rough = [
        n["offers"] * n["boxes"] * each_choice,
        deeds * asks,
        n["rolls"] * n["results"] * (20 + n["effects"] * (9 + n["text"])),
        n["tables"] * n["rows"] * (5 + n["name"] + n["doing"] * (20 + n["effects"] * (9 + n["text"]))),
        n["choices"] * each_choice * (1 + n["sheets"]),
    ]
    if sum(rough) > 1_000_000:
        return HEAD
    bag = {"kind": "inventory", "start": [name(at) for at in range(min(n["held"], n["items"]))]}
    picks = {"kind": "picks", "of": "l", "start": [f"e{at}" for at in range(min(n["held"], n["offers"] - 1))]}
    fields = {"hp": {"kind": "counter", "label": name(0)}} | many("choices", "c", choice)
    fields |= many("rated", "r", lambda _: {"kind": "rated", "entries": list(map(name, range(n["entries"])))})
    fields |= many("bags", "g", lambda _: bag) | many("picks", "p", lambda _: picks | {"choose": 1})
    rows = [{"text": name(at)} | effect if n["doing"] else name(at) for at in range(n["rows"])]
    game = {
        "fields": fields,
        "item_fields": many("item_fields", "f", choice),
        "items": [{"name": name(at), "text": text, "tags": tags(at)} for at in range(n["items"])],
        "lists": {
            "l": {"fields": many("list_fields", "f", choice), "entries": list(map(offer, range(n["offers"])))}
        },
        "rolls": many("rolls", "roll", roll),
        "actions": many("actions", "act", lambda at: deed(at) | effect),
        "tables": many("tables", "t", lambda at: {"label": name(at), "rows": rows}),
        "sheets": many("sheets", "s", lambda at: {"kind": ("shared", "companion")[at % 2], "fields": fields}),
    }
    return HEAD + "".join(f"{key}={_toml(it)}\n" for key, it in game.items())
