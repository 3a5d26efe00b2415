"""A handful of dice in words: 2d20kh1 is "two d20, keeping the higher"."""

from collections.abc import Callable

from app.rules.dice.tree import Faces, Node, Number, Pool, Reference
from app.rules.words import listed, plain

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHOWING = {
    "==": "{}",
    "!=": "anything but {}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}
Term = Callable[[Node], str]

MOST_FACES_LISTED = 20


def showing(sign: str, face: str) -> str:
    return _SHOWING[sign].format(face)


def _faces(faces: Faces) -> str:
    return showing(faces.sign, plain(faces.number))


def _few(node: Node, term: Term) -> str:
    return _SMALL[node.number] if isinstance(node, Number) and 0 <= node.number <= 10 else term(node)


def _handful(pool: Pool, count: Node, term: Term) -> str:
    one = count == Number(1)
    if isinstance(pool.sides, Node) and not isinstance(pool.sides, Number):
        sides = term(pool.sides)
        if one and isinstance(pool.sides, Reference) and pool.sides.name.endswith(".die"):
            return sides
        return f"{'a die' if one else _few(count, term) + ' dice'} with as many sides as {sides}"
    if pool.sides == "f":
        return "a Fate die" if one else f"{_few(count, term)} Fate dice"
    die = f"d{pool.sides if isinstance(pool.sides, str) else term(pool.sides)}"
    if not isinstance(count, Number):
        return f"as many {die} as {term(count)}"
    return die if one else f"{_few(count, term)} {die}" if pool.rule else f"{count.number}{die}"


def pool_in_words(pool: Pool, term: Term) -> str:
    count, rule = pool.count, pool.rule
    if rule in ("adv", "dis") and count == Number(1):
        count, rule = Number(2), "kh" if rule == "adv" else "kl"
    said = [_handful(pool, count, term)]
    if pool.rerolled:
        low, high, many = min(pool.rerolled), max(pool.rerolled), len(pool.rerolled)
        if many <= MOST_FACES_LISTED:
            faces = listed(map(plain, sorted(pool.rerolled)), "or")
        else:
            faces = f"face from {low} to {high}" if high - low < many else f"of {many} faces"
        said.append(f"throwing any {faces} again{'' if pool.barred else ' once'}")
    if pool.explodes:
        face = _faces(pool.explodes_on) if pool.explodes_on else "the top face"
        said.append(f"adding another die on {face}")
    if rule in ("adv", "dis"):
        said.append(f"with one more die, dropping the {'lowest' if rule == 'adv' else 'highest'}")
    elif rule:
        end = ("high" if rule[1] == "h" else "low") + ("er" if count == Number(2) else "est")
        how_many = "" if pool.amount == Number(1) else f" {_few(pool.amount, term)}"
        said.append(f"{'keeping' if rule[0] == 'k' else 'dropping'} the {end}{how_many}")
    if pool.sign:
        said.append(f"counting those that show {showing(pool.sign, term(pool.target))}")
    if pool.failing:
        said.append(f"less one for each that shows {_faces(pool.failing)}")
    return ", ".join(said)


def is_plain(pool: Pool) -> bool:
    """Like 2d6, which needs no explaining."""
    return not (pool.rule or pool.explodes or pool.rerolled or pool.sign or pool.failing)
