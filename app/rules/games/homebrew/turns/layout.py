"""What the narrator's screens draw a foe sheet from."""

from app.rules.gamefile.format.asks import AskTarget
from app.rules.gamefile.format.rolls import Deed
from app.rules.gamefile.format.sheets import Sheet
from app.rules.gamefile.shown import described, field_runs
from app.rules.games.homebrew.file.definition import Definition
from app.rules.model import Json
from app.rules.words import heading

MOST_ON_A_ROW = 2
_DRAWN = ("number", "counter", "derived", "tick", "text", "choice", "rated")


def _deed(kind: str, key: str, deed: Deed) -> Json:
    """Its last target is picked by the tap that makes it."""
    asks = [
        {"ask": described(name, ask), "path": f"{kind}s.{key}.{name}", "namesake": False}
        for name, ask in deed.ask.items()
    ]
    aimed = [at for at, ask in enumerate(deed.ask.values()) if isinstance(ask, AskTarget)]
    target = asks.pop(aimed[-1]) if aimed else None
    return {
        "key": key,
        "label": heading(deed.called(key)),
        "hint": deed.hint,
        "move": "homebrew/roll" if kind == "roll" else "homebrew/act",
        "kind": kind,
        "asks": asks,
        "target": target,
    }


def counters_on_a_row(sheet: Sheet) -> list[str]:
    counters = [name for name, it in sheet.fields.items() if it.kind == "counter"]
    return ([name for name in counters if sheet.fields[name].pinned] or counters)[:MOST_ON_A_ROW]


def _layout(key: str, sheet: Sheet) -> Json:
    fields = {name: it for name, it in sheet.fields.items() if it.kind in _DRAWN}
    counters = [name for name, it in fields.items() if it.kind == "counter"]
    stepped = counters_on_a_row(sheet)
    ceilings = {
        name for each in counters if f"{each}.max" in sheet.steps for name in sheet.needed_by(f"{each}.max")
    }
    facts = [name for name, it in fields.items() if name not in stepped and it.kind != "rated"]
    brief = [name for name in facts if name not in ceilings and fields[name].kind != "text"]
    pinned = [name for name in brief if getattr(fields[name], "pinned", False)]
    return {
        "label": heading(sheet.called(key)),
        # Under its name in the turn order.
        "brief": [
            described(name, fields[name]) for name in (*stepped[1:], *(pinned or brief[:MOST_ON_A_ROW]))
        ],
        "runs": field_runs(sheet, list(fields)),
        "stepped": [described(name, fields[name]) for name in stepped],
        "facts": [described(name, fields[name]) for name in facts if name not in ceilings],
        "typed": [described(name, it) for name, it in fields.items() if it.kind in ("number", "counter")],
        "conditions": [described(name, it) for name, it in sheet.conditions.items() if it.when is None],
        "deeds": [
            *(_deed("roll", name, it) for name, it in sheet.rolls.items()),
            *(_deed("action", name, it) for name, it in sheet.actions.items()),
        ],
    }


def foe_layouts(game: Definition) -> Json:
    return {key: _layout(key, it) for key, it in game.sheets_of("foe").items()}
