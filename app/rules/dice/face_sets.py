"""Some of a die's faces. As a frozenset, "r<999" would take 90 KB each time that a file says it."""

from collections.abc import Iterable, Iterator, Set


class FaceSet(Set[int]):
    __slots__ = ("_bits",)

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._bits = sum(1 << face for face in set(faces))

    def __contains__(self, face: object) -> bool:
        return isinstance(face, int) and face >= 0 and bool(self._bits >> face & 1)

    def __iter__(self) -> Iterator[int]:
        return iter([face for face, bit in enumerate(reversed(f"{self._bits:b}")) if bit == "1"])

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __hash__(self) -> int:
        return hash(self._bits)

    def __repr__(self) -> str:
        return f"FaceSet({list(self)})"


NO_FACES = FaceSet()
