"""Makes the nodes of a formula's tree as the grammar finds its parts, and refuses what can't be thrown."""

import re
from dataclasses import replace
from typing import Any

from app.rules.dice.face_sets import NO_FACES, FaceSet
from app.rules.dice.pools import DIGIT_DICE, MOST_SIDES, check_sides
from app.rules.dice.tree import (
    COMPARISONS,
    EXACTLY,
    ROUNDINGS,
    Call,
    Chain,
    Faces,
    Group,
    Look,
    Name,
    Node,
    Number,
    Pool,
    Reference,
    Rounded,
    Unary,
    Unrollable,
)
from app.rules.words import listed, suggestion

KNOWN = ("min", "max", "if", "highest", "lowest", "count", *ROUNDINGS)


class Builder:
    """A method for each rule of the grammar, given its parts."""

    def __init__(self, stored: bool) -> None:
        self._stored = stored
        self._digit_dice = {"66"} if stored else DIGIT_DICE

    def number(self, parts: list[Any]) -> Node:
        if int(parts[0]) > 1_000_000:
            raise Unrollable("a number can be at most 1,000,000")
        return Number(int(parts[0]))

    def reference(self, parts: list[Any]) -> Node:
        return Reference(str(parts[0][1:]))

    def name(self, parts: list[Any]) -> Node:
        return Name(str(parts[0]))

    def brackets(self, parts: list[Any]) -> Node:
        return Unary("(", parts[0])

    def minus(self, parts: list[Any]) -> Node:
        return Unary("-", parts[1])

    def denial(self, parts: list[Any]) -> Node:
        return Unary("not", parts[0])

    def either(self, parts: list[Any]) -> Node:
        return Call("or", tuple(parts))

    def both(self, parts: list[Any]) -> Node:
        return Call("and", tuple(parts))

    def sum(self, parts: list[Any]) -> Node:
        signs = (str(sign).lower().replace("x", "*") for sign in parts[1::2])
        return Chain(parts[0], tuple(zip(signs, parts[2::2], strict=True)))

    product = sum

    def comparison(self, parts: list[Any]) -> Node:
        left, sign, right = parts[0], "==" if parts[1] == "=" else str(parts[1]), parts[2]
        if isinstance(left, Group) and left.kept > 1:
            raise Unrollable(
                "that could mean two things. To test the total, write ({d8, d6}) >= 4; "
                "to count the rolls that meet it, (d8 >= 4) + (d6 >= 4)"
            )
        if not isinstance(left, Pool) or left.sign or right.has_dice:
            return Chain(left, ((sign, right),))
        # Dice that are compared are counted one by one. For a single die, that is the same thing.
        if left.count != Number(1):
            if isinstance(right, Chain):
                raise Unrollable("that could mean two things. Write (6d10>=8) + 1, or 6d10>=(8 + 1)")
            sides, target = left.sides.constant if isinstance(left.sides, Node) else None, right.constant
            if sides and target and not any(COMPARISONS[sign](face + 1, target) for face in range(sides)):
                raise Unrollable("no one die can meet that. To test a total, bracket it: (2d6) >= 7")
        elif not left.explodes:
            return Chain(left, ((sign, right),))
        return replace(left, sign=sign, target=right)

    def call(self, parts: list[Any]) -> Node:
        match parts[0].lower(), parts[1:]:
            case ("min" | "max" as function, [_, _, *_]) | ("if" as function, [_, _, _]):
                return Call(function, tuple(parts[1:]))
            case (function, [inner]) if function in ROUNDINGS:
                return Rounded(function, _exact(inner))
            case (function, _) if function in ROUNDINGS:
                raise Unrollable(f"{function} is written like this: {function}(@might / 2)")
            case ("highest" | "lowest" as kind, [Name(name)]):
                return Look(kind, name)
            case ("count", [Chain(Name(name), ((sign, target),)) as test]) if test.compares:
                return Look("count", name, sign, target)
            case (function, _) if function in KNOWN:
                uses = ("min(a, b)", "max(a, b)", "if(test, a, b)", "highest(main)", "lowest(main)")
                use = (*uses, "count(main >= 5)")[KNOWN.index(function)]
                raise Unrollable(f"{function} is written like this: {use}")
        hint = suggestion(parts[0], KNOWN) or f"There are {listed(KNOWN)}."
        raise Unrollable(f"there is no function “{parts[0][:40]}”. {hint.removesuffix('.')}")

    def explode(self, _: list[Any]) -> dict[str, Any]:
        return {"explodes": True}

    def explode_on(self, parts: list[Any]) -> dict[str, Any]:
        return {"explodes": True, "explodes_on": _faces(parts[0][1:])}

    def tally(self, parts: list[Any]) -> dict[str, Any]:
        counted, *marks = re.split("(?=[f!])", parts[0].lower())
        sign, target = _faces(counted)
        found: dict[str, Any] = {"sign": sign, "target": self.number([target])}
        for mark in marks:
            if mark.startswith("f"):
                found["failing"] = _faces(mark[1:])
            else:
                found |= self.explode_on([mark]) if mark[1:] else self.explode([])
        return found

    def group(self, parts: list[Any]) -> Node:
        *members, keeping = parts
        if len(members) == 1:
            raise Unrollable(
                "braces hold two or more rolls, like {d8, d6}kh1. For one, write 4d6k3 or 6d10>=8"
            )
        if not keeping:
            return Group(tuple(members), len(members))
        rule, amount = keeping["rule"], keeping["amount"].constant
        dropping = rule.startswith("d")
        if amount is None or not 1 <= amount <= len(members) - dropping:
            verb = "drop" if dropping else "keep"
            raise Unrollable(f"you can {verb} from 1 to {len(members) - dropping} of those rolls")
        return Group(tuple(members), len(members) - amount if dropping else amount, rule in ("kh", "dl"))

    def keep(self, parts: list[Any]) -> dict[str, Any]:
        return {"rule": "kh" if (rule := parts[0].lower()) == "k" else rule, "amount": parts[1] or Number(1)}

    def drop(self, parts: list[Any]) -> dict[str, Any]:
        return {"rule": "dl", "amount": self.number(parts)}

    def advantage(self, parts: list[Any]) -> dict[str, Any]:
        return {"rule": "dis" if "dis" in parts[0].lower() else "adv"}

    def reroll(self, parts: list[Any]) -> dict[str, Any]:
        written = parts[0].lower()
        test = _faces(written.lstrip("ro"))
        if test.sign == "==":
            held = FaceSet([min(test.number, MOST_SIDES + 1)])
        else:
            held = FaceSet.up_to(MOST_SIDES).meeting(*test)
        if not (held or self._stored):
            raise Unrollable("only plain dice can be thrown again, on a face that they have")
        return {"rerolled": held, "barred": NO_FACES if "o" in written else held}

    def pool(self, parts: list[Any]) -> Node:
        count, sides, *modifiers = parts
        if isinstance(sides, str):
            written = sides.lower().replace("%", "100")
            sides = written if written in ("f", *self._digit_dice) else Number(int(written))
        pool = Pool(count or Number(1), sides)
        for modifier in modifiers:
            if pool.rule and "rule" in modifier:
                raise Unrollable("dice can be kept or dropped only once")
            if any(getattr(pool, key) and key in modifier for key in ("sign", "explodes_on")):
                raise Unrollable("dice are counted by one test, and explode by one test")
            faces = {key: getattr(pool, key) | modifier.get(key, NO_FACES) for key in ("rerolled", "barred")}
            pool = replace(pool, **modifier | faces)
        _check(pool)
        return pool


def _faces(written: str) -> Faces:
    """From "<=2", or from "2" for that face alone."""
    number = written.lstrip("<>=")
    sign = written.removesuffix(number)
    return Faces(sign if sign.strip("=") else "==", int(number))


def _exact(node: Node) -> Node:
    """With no remainder dropped. A count of dice, or of their sides, stays whole."""
    match node:
        case Chain(first, rest):
            return Chain(_exact(first), tuple((sign.replace("/", EXACTLY), _exact(it)) for sign, it in rest))
        case Unary(sign, inner):
            return Unary(sign, _exact(inner))
        case Call(function, arguments):
            return Call(function, tuple(map(_exact, arguments)))
        case Group():
            return replace(node, members=tuple(map(_exact, node.members)))
        case Rounded():
            return replace(node, whole=False)
    return node


def _check(pool: Pool) -> None:
    """As far as can be, before a sheet's numbers are known."""
    if any(part.has_dice for part in pool.parts):
        raise Unrollable("dice can't say how many dice to throw or keep, or which")
    count, amount = pool.count.constant, pool.amount.constant
    if count is not None and count < 1:
        raise Unrollable("throw at least one die")
    if (sides := pool.sides if isinstance(pool.sides, str) else pool.sides.constant) is not None:
        check_sides(pool, sides)
    dropping = pool.rule in ("dl", "dh")
    if count and amount is not None and not 1 <= amount <= count - dropping:
        raise Unrollable(f"you can't {'drop' if dropping else 'keep'} {amount} of {count} dice")
