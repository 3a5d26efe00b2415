"""What the rules keep between moves: work on records that no move has changed, and files once read."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial, wraps
from threading import Lock
from typing import Any, ParamSpec, cast
from weakref import WeakValueDictionary

from cachetools import Cache, LRUCache

from app.rules.records.drafts import peek
from app.rules.records.record import R, V

P = ParamSpec("P")
# In characters, of files that no table plays by, such as the builder's drafts. Each takes up to 100 bytes.
SPARE = 150_000
# In characters: what an entry weighs before its texts are counted.
ENTRY = 50
_caches: list[tuple[Cache[Any, Any], Lock]] = []


class AtRest(dict[str, R]):
    """Records that no move is working on, so that what is worked out from them can be kept."""

    @cached_property
    def by_holder(self) -> Mapping[str, list[R]]:
        held = defaultdict(list)
        for item in self.values():
            held[vars(item)["holder"]].append(item)
        return held

    @cached_property
    def kept(self) -> dict[str, tuple[object, Any]]:
        return {}

    @cached_property
    def kept_for_each(self) -> dict[object, dict[str, tuple[R, Any]]]:
        """Handed on from version to version."""
        return {}


def for_each(records: dict[str, R], work: Callable[[R], V]) -> dict[str, V]:
    """By id. `work` reads the record alone, and is done again only for those that a move has changed."""
    if not isinstance(records, AtRest):
        return {record.id: work(record) for record in peek(records)}
    return _for_each(records, records.kept_for_each, work)


def later_for_each(records: dict[str, R], work: Callable[[R], V]) -> Callable[[], dict[str, V]]:
    """For what is kept with the records. If it held them, only a full collection could free either."""
    if not isinstance(records, AtRest):
        return partial(for_each, records, work)
    return partial(_for_each, dict(records), records.kept_for_each, work)


def _for_each(
    records: dict[str, R], known: dict[object, dict[str, tuple[R, Any]]], work: Callable[[R], V]
) -> dict[str, V]:
    earlier = known.get(work, {}).get
    kept = known[work] = {
        id: was if (was := earlier(id)) and was[0] is record else (record, work(record))
        for id, record in records.items()
    }
    return {id: pair[1] for id, pair in kept.items()}


def kept_with(records: Mapping[str, R], name: str, work: Callable[[], V], basis: object = None) -> V:
    """Worked out once for as long as no move changes these records, and `basis` stays equal."""
    if not isinstance(records, AtRest):
        return work()
    known = records.kept.get(name)
    if known is None or known[0] != basis:
        known = records.kept[name] = basis, work()
    return cast(V, known[1])


def _characters(*given: object, **named: object) -> int:
    return ENTRY + sum(len(each) for each in (*given, *named.values()) if isinstance(each, str))


def by_weight(
    most: int, weigh: Callable[..., int] = _characters
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """As lru_cache, but it keeps answers until their arguments weigh `most`: by default, in characters.

    `forget_texts` empties it.
    """
    return up_to_a_weight(most, lambda _, /, *given, **named: weigh(*given, **named), forgotten=True)


def up_to_a_weight(
    most: int,
    weigh: Callable[..., int],
    *,
    forgotten: bool = False,
    kind: Callable[..., Cache[Any, Any]] = LRUCache,
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """`weigh` is given an answer, and then its arguments.

    One that is heavier by itself is kept alone, since a request may ask for it many times.
    """

    def keeping(work: Callable[P, V]) -> Callable[P, V]:
        kept: Cache[Hashable, tuple[V, int]] = kind(most, getsizeof=lambda pair: pair[1])
        lock = Lock()
        if forgotten:
            _caches.append((kept, lock))

        @wraps(work)
        def found(*given: P.args, **named: P.kwargs) -> V:
            key = (given, *named.items())
            with lock:
                pair = kept.get(key)
            if pair is None:
                answer = work(*given, **named)
                pair = answer, min(most, weigh(answer, *given, **named))
                with lock:
                    kept[key] = pair
            return pair[0]

        return found

    return keeping


def forget_texts() -> None:
    """Empties all that `by_weight` keeps. A file that an open table plays by stays read."""
    for kept, lock in _caches:
        with lock:
            kept.clear()


def while_in_use(read: Callable[P, V]) -> Callable[P, V]:
    """A file is read once, and kept for as long as an open table plays by it."""
    held: WeakValueDictionary[Hashable, V] = WeakValueDictionary()

    @by_weight(SPARE)
    @wraps(read)
    def found(*given: P.args, **named: P.kwargs) -> V:
        key = (given, *named.items())
        return held.get(key) or held.setdefault(key, read(*given, **named))

    return found
