"""Some of a die's faces, as bits. A file may say "r<999" thousands of times, so nothing goes face by face."""

from collections.abc import Iterable, Iterator, Set


class FaceSet(Set[int]):
    __slots__ = ("_bits",)

    def __init__(self, faces: Iterable[int] = (), *, bits: int = 0) -> None:
        self._bits = bits | sum(1 << face for face in set(faces))

    @classmethod
    def up_to(cls, top: int) -> "FaceSet":
        return cls(bits=(2 << max(top, 0)) - 2)

    def meeting(self, sign: str, number: int) -> "FaceSet":
        """Those of them that meet a comparison, such as ">=9"."""
        top = self._bits.bit_length()
        under, through = (self & self.up_to(min(each, top)) for each in (number - 1, number))
        if sign in ("<", ">="):
            return under if sign == "<" else self - under
        if sign in ("<=", ">"):
            return through if sign == "<=" else self - through
        return through - under if sign == "==" else self - (through - under)

    @property
    def ends(self) -> tuple[int, ...]:
        """The lowest and the highest, if there are any."""
        bits = self._bits
        return ((bits & -bits).bit_length() - 1, bits.bit_length() - 1) if bits else ()

    def __or__(self, other: "FaceSet") -> "FaceSet":  # type: ignore[override]
        return FaceSet(bits=self._bits | other._bits)

    def __and__(self, other: "FaceSet") -> "FaceSet":  # type: ignore[override]
        return FaceSet(bits=self._bits & other._bits)

    def __sub__(self, other: "FaceSet") -> "FaceSet":  # type: ignore[override]
        return FaceSet(bits=self._bits & ~other._bits)

    def __contains__(self, face: object) -> bool:
        return isinstance(face, int) and face >= 0 and bool(self._bits >> face & 1)

    def __iter__(self) -> Iterator[int]:
        return iter([face for face, bit in enumerate(reversed(f"{self._bits:b}")) if bit == "1"])

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, FaceSet) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._bits)

    def __repr__(self) -> str:
        return f"FaceSet({list(self)})"


NO_FACES = FaceSet()
