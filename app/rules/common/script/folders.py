"""Finding the way among the script's folders, which are stored as the world's `adventures`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from app.rules.caches import ENTRY, SPARE, by_weight, kept_with
from app.rules.kit.world import AnyWorld
from app.rules.model import NAME_LENGTH
from app.rules.records.drafts import peek
from app.rules.records.record import put
from app.rules.records.script import Adventure
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import same_name

DEEPEST = 20
# A journal entry with a folder's id under this key of its data tells of a change to that folder.
OF_FOLDER = "folder"


def path_of(world: AnyWorld, folder: str | None) -> list[str]:
    """The titles from the top down to it."""
    return [each.title for each in world.folders_down_to(folder)]


class _Names(NamedTuple):
    written: list[str]
    # By `same_name`, each one's place.
    places: dict[str, int]


@by_weight(SPARE, lambda titles: ENTRY + sum(len(each) + 5 for each in titles))
def _named(titles: tuple[str, ...]) -> _Names:
    """As files call folders side by side: a second “Maps” is “Maps (2)”. An import asks for every note."""
    plain, taken, names = [*map(same_name, titles)], Counter[str](), _Names([], {})
    there = set(plain)
    for at, (title, own) in enumerate(zip(titles, plain, strict=True)):
        name, compared = title, own
        while taken[compared] or (name != title and compared in there):
            taken[own] += 1
            number = f" ({taken[own]})"
            compared = same_name(name := title[: NAME_LENGTH - len(number)].rstrip() + number)
        taken[compared] += 1
        names.written.append(name)
        names.places[compared] = at
    return names


def _folders_in(world: AnyWorld, parent: str | None) -> tuple[list[Adventure], _Names]:
    folders = [each for each in peek(world.adventures) if each.parent == parent]
    return folders, _named(tuple([each.title for each in folders]))


def names_down_to(world: AnyWorld, folder: str | None) -> list[str]:
    """Its path as a file states it, which no other folder has."""

    def name(own: Adventure) -> str:
        beside, names = _folders_in(world, own.parent)
        return names.written[[each.id for each in beside].index(own.id)]

    known = kept_with(world.adventures, "paths", dict[str | None, list[str]])
    if folder not in known:
        known[folder] = [name(each) for each in world.folders_down_to(folder)]
    return list(known[folder])


def folders_within(world: AnyWorld, folder: str) -> set[str]:
    """Itself too."""
    parents = {each.id: each.parent for each in peek(world.adventures)}
    within = {folder}
    while more := {id for id, parent in parents.items() if parent in within} - within:
        within |= more
    return within


def tonights_folders(world: AnyWorld) -> set[str | None]:
    """With none chosen, the entries that are in no folder are tonight's."""
    return {*folders_within(world, world.tonight)} if world.tonight else {None}


def folders_called(world: AnyWorld) -> dict[str, str]:
    """By id, each one's whole path. Namesakes are numbered."""
    called, seen = {}, Counter[str]()
    for id in world.adventures:
        path = " / ".join(path_of(world, id))
        seen[name := same_name(path)] += 1
        called[id] = f"{path} ({seen[name]})" if seen[name] > 1 else path
    return called


def require_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise Refusal(f"Folders go at most {DEEPEST} deep.")


def folder_at(turn: Turn[Any], path: Sequence[str]) -> str | None:
    """The id of the folder with these names from the top, made if need be. None for an empty path."""
    titles = [title for each in path if (title := each.strip()[:NAME_LENGTH].strip())]
    require_depth(len(titles))
    folders, parent = turn.world.adventures, None
    for title in titles:
        beside, names = _folders_in(turn.world, parent)
        if (at := names.places.get(same_name(title))) is not None:
            parent = beside[at].id
        else:
            parent = put(folders, Adventure(id=turn.new_id(), title=title, parent=parent)).id
    return parent
