"""Checks the foes that a file lists, and the patterns that read their stats."""

from app.rules.gamefile.checking.names import Mistakes
from app.rules.gamefile.format.sheets import Sheet
from app.rules.gamefile.format.stat_lines import parts_of, slots_in
from app.rules.gamefile.line_numbers import Path
from app.rules.gamefile.mistakes import Mistake, hint


def foe_settings(path: Path, sheet: Sheet) -> Mistakes:
    if sheet.kind != "foe":
        for setting in ("down", "stats"):
            if getattr(sheet, setting):
                yield Mistake((*path, setting), "only a sheet of the kind “foe” has this")
        return
    kinds = {key: it.kind for key, it in sheet.fields.items() if it.kind in ("number", "counter", "text")}
    place = (*path, "stats")
    for part in parts_of(sheet.stats.replace("?}", "}")):
        slots = slots_in(part)
        if not slots:
            yield Mistake(place, f"“{part[:40]}” names no field. Put a field's key in braces, like {{hp}} HP")
        for key in slots:
            if key not in kinds:
                yield Mistake(place, f"there is no number, counter or text “{key[:40]}”. {hint(key, kinds)}")
            elif kinds[key] == "text" and not part.endswith(f"{{{key}}}"):
                yield Mistake(place, f"{{{key}}} takes the rest of the line, so put it last in its part")
            elif kinds[key] != "text" and part == f"{{{key}}}":
                yield Mistake(place, f"give {{{key}}} a word to be found by, like {{hp}} HP")
    if len(slots := slots_in(sheet.stats)) > len(set(slots)):
        yield Mistake(place, "a field is there twice")
