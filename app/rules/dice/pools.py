"""A pool whose numbers are known, and the throwing of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from app.rules.dice.face_sets import NO_FACES, FaceSet
from app.rules.dice.source import MOST_BY_HAND, Dice, Throw, fudge
from app.rules.dice.tree import COMPARISONS, Pool, Scope, Thrown, Unrollable

MOST_DICE = 100
MOST_SIDES = 1000
# For one journal entry, with rerolls, explosions and every table that it leads to. Chance never takes one
# roll near it, since a die can't explode on nearly every face.
MOST_FACES = 1000
TOO_MANY = f"one roll takes at most {MOST_DICE} dice"
# Written after a d, these are dice read as digits.
DIGIT_DICE = frozenset(digit * width for digit in "468" for width in (2, 3, 4))
_PLACES = {2: "tens, then units", 3: "hundreds, tens, then units", 4: "thousands, hundreds, tens, then units"}


def _as_digits(faces: Sequence[int]) -> int:
    return int("".join(map(str, faces)))


@cache
def _digit_faces(sides: str) -> tuple[int, ...]:
    return tuple(map(_as_digits, product(*(range(1, int(digit) + 1) for digit in sides))))


@cache
def _digit_set(sides: str) -> FaceSet:
    return FaceSet(_digit_faces(sides))


def check_sides(pool: Pool, sides: int | str) -> None:
    if isinstance(sides, int) and not 1 <= sides <= MOST_SIDES:
        raise Unrollable(f"a die has from 1 to {MOST_SIDES:,} sides")
    if pool.explodes and (isinstance(sides, str) or sides == 1):
        raise Unrollable("only plain dice of two or more sides can explode")
    if pool.rerolled and isinstance(sides, str):
        raise Unrollable("only plain dice can be thrown again")
    if (pool.rerolled or pool.explodes_on) and isinstance(sides, int):
        left, exploding = FaceSet.up_to(sides) - pool.rerolled, _exploding(pool, sides)
        if not left - exploding:
            raise Unrollable("those dice would be thrown again for ever")
        if pool.explodes_on and not exploding:
            raise Unrollable(f"a d{sides} has no such face to explode on")
        if 3 * len(left & exploding) > 2 * len(left):
            raise Unrollable("a die can explode on at most two faces in three")


def _exploding(pool: Pool, sides: int) -> FaceSet:
    if pool.explodes_on:
        return FaceSet.up_to(sides).meeting(*pool.explodes_on)
    return FaceSet([sides]) if pool.explodes else NO_FACES


@dataclass(frozen=True)
class Handful:
    pool: Pool
    count: int
    sides: int | str
    rule: str
    amount: int
    target: int

    @classmethod
    def of(cls, pool: Pool, scope: Scope) -> "Handful":
        """A count that works out under 1 throws nothing."""
        count, rule = max(0, pool.count.value(scope)), pool.rule
        if rule in ("adv", "dis"):
            count, rule = count + bool(count), "dl" if rule == "adv" else "dh"
        sides = pool.sides if isinstance(pool.sides, str) else pool.sides.value(scope)
        check_sides(pool, sides)
        handful = cls(pool, count, sides, rule, max(0, pool.amount.value(scope)), pool.target.value(scope))
        if handful.dice > MOST_DICE:
            raise Unrollable(TOO_MANY)
        return handful

    @property
    def dice(self) -> int:
        return self.count * self.pool.width

    @property
    def kept(self) -> int:
        """How many of its dice count, if none explodes."""
        wanted = self.amount if self.rule.startswith("k") else self.count - self.amount * bool(self.rule)
        return max(0, min(self.count, wanted))

    @property
    def faces(self) -> Sequence[int]:
        """What one die may come to, from the lowest up, each as likely as the others."""
        if self.pool.width > 1:
            return _digit_faces(str(self.sides))
        return (-1, 0, 1) if isinstance(self.sides, str) else range(1, self.sides + 1)

    @property
    def exploding(self) -> FaceSet:
        return _exploding(self.pool, len(self.faces))

    @property
    def ends(self) -> tuple[int, int]:
        """The least that it can come to, and the most short of exploding."""
        # A low face that explodes is never the last.
        low = min(self._worths(NO_FACES if self.pool.sign else self.exploding))
        return self.kept * low, self.kept * max(self._worths(NO_FACES))

    def _worths(self, without: FaceSet) -> list[int]:
        """The least and the most are among these, since faces that meet the same tests count alike."""
        pool, sides = self.pool, self.sides
        if sides == "f":
            return [self.worth(face) for face in self.faces]
        every = _digit_set(sides) if isinstance(sides, str) else FaceSet.up_to(sides)
        alike = [every - pool.barred - without]
        for test in filter(None, ((pool.sign, self.target) if pool.sign else None, pool.failing)):
            meeting = every.meeting(*test)
            alike = [part for faces in alike for part in (faces & meeting, faces - meeting)]
        return [self.worth(face) for faces in alike for face in faces.ends]

    def worth(self, face: int) -> int:
        if not self.pool.sign:
            return face
        if COMPARISONS[self.pool.sign](face, self.target):
            return 1
        return -1 if self.pool.failing and self.pool.failing.hold(face) else 0

    def throw(self, dice: Dice, purpose: str, secret: bool) -> Thrown:
        if not self.count:
            return Thrown(0)
        if (width := self.pool.width) > 1:
            throw = dice.throw(int(str(self.sides)[0]), self.dice, _PLACES[width], secret=secret)
            standing = {at: _as_digits(throw.faces[at * width :][:width]) for at in range(self.count)}
        elif isinstance(self.sides, str):
            throw = dice.throw(6, self.count, purpose, look="fudge", secret=secret)
            standing = dict(enumerate(map(fudge, throw.faces)))
        else:
            throw = dice.throw(self.sides, self.count, purpose, secret=secret)
            standing = self._carry_on(throw, dice)
        if sum(len(each.faces) for each in dice.thrown) > MOST_FACES:
            raise Unrollable(f"that takes more than {MOST_FACES:,} dice in all")
        kept = sorted(standing, key=standing.__getitem__, reverse=self.rule in ("kh", "dh"))
        if self.rule:
            kept = kept[: self.amount] if self.rule.startswith("k") else kept[self.amount :]
        if self.rule or self.pool.rerolled or self.pool.sign:
            counting = [at for at in kept if not self.pool.sign or self.worth(standing[at])]
            throw.kept = sorted(at * width + offset for at in counting for offset in range(width))
        faces = tuple(standing[at] for at in kept)
        return Thrown(sum(map(self.worth, faces)), faces)

    def _carry_on(self, throw: Throw, dice: Dice) -> dict[int, int]:
        """Rerolls, then explosions, each joining the same throw. Gives the faces that stand, by place."""

        def add(faces: list[int]) -> list[int]:
            throw.faces.extend(faces)
            return list(range(len(throw.faces) - len(faces), len(throw.faces)))

        def more(count: int, purpose: str) -> list[int]:
            if len(throw.faces) + count > (most := MOST_BY_HAND if throw.by_hand else MOST_FACES):
                raise Unrollable(f"with those thrown again, that takes more than {most:,} dice")
            faces = dice.throw(throw.sides, count, purpose, secret=throw.secret).faces
            if faces:
                dice.thrown.pop()
            return add(faces)

        def again(count: int) -> list[int]:
            if throw.by_hand:
                return more(count, "the dice thrown again")
            # Throwing until a face stands ends on each such face as often. This skips the throws between.
            return add([dice.pick(allowed) for _ in range(count)])

        allowed = [face for face in self.faces if face not in self.pool.barred]
        standing: dict[int, int] = {}
        fresh, exploding = list(range(self.count)), self.exploding
        while fresh:
            unwanted = self.pool.rerolled
            while poor := {at for at in fresh if throw.faces[at] in unwanted}:
                fresh = [at for at in fresh if at not in poor] + again(len(poor))
                unwanted = self.pool.barred
            standing |= {at: throw.faces[at] for at in fresh}
            fresh = more(sum(throw.faces[at] in exploding for at in fresh), "the exploding dice")
        return standing
