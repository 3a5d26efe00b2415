"""How much a world holds. It is counted once as it opens, and from then on by what each move changes."""

from dataclasses import dataclass

from app.rules.model import LINE_LENGTH, Json

# About what a model spends on holding one value, and on being one itself.
BYTES_A_VALUE, BYTES_A_MODEL = 70, 300
# Play must go on in a campaign that is full, and each of these has a limit of its own.
NOT_WRITTEN = frozenset({"prompts", "waiting", "portraits"})


@dataclass(frozen=True)
class Size:
    # The UTF-8 bytes of the texts that are longer than a line. Counts bound the shorter ones.
    text: int = 0
    # About the bytes that it takes in memory.
    weight: int = 0

    def changed(self, before: Json, after: Json) -> "Size":
        """With one excerpt of the world in place of another."""
        text, weight = self.text, self.weight
        for field in before.keys() | after.keys():
            more_text, more_weight = _growth(before.get(field), after.get(field))
            text += 0 if field in NOT_WRITTEN else more_text
            weight += more_weight
        return Size(text, weight)


def _growth(before: object, after: object) -> tuple[int, int]:
    if not (isinstance(before, dict) and isinstance(after, dict)):
        gone, come, deeper = [before], [after], []
    else:
        gone = [before[key] for key in before.keys() - after.keys()]
        come = [after[key] for key in after.keys() - before.keys()]
        deeper = [_growth(was, now) for key, was in before.items() if (now := after.get(key, was)) != was]
    (text_gone, weight_gone), (text, weight) = _measure(gone), _measure(come)
    text, weight = text + sum(each[0] for each in deeper), weight + sum(each[1] for each in deeper)
    return text - text_gone, weight - weight_gone


def _measure(values: list[object]) -> tuple[int, int]:
    text = weight = 0
    while values:
        value = values.pop()
        weight += BYTES_A_VALUE
        if isinstance(value, str):
            # One emoji makes every character of a text take four bytes.
            weight += len(value) * (1 if value.isascii() else _width(value))
            if len(value) > LINE_LENGTH:
                text += len(value) if value.isascii() else len(value.encode(errors="surrogatepass"))
        elif isinstance(value, dict):
            weight += BYTES_A_MODEL
            values += value.values()
        elif isinstance(value, list):
            values += value
    return text, weight


def _width(text: str) -> int:
    return 4 if len(text.encode("utf-16-le", errors="surrogatepass")) > 2 * len(text) else 2
