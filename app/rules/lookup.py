"""A question that a page or a script may ask, for what is too large or too particular to be in every view."""

from typing import Any, ClassVar, Generic

from pydantic.alias_generators import to_snake

from app.rules.model import Model, Shown
from app.rules.seats import Seat
from app.rules.world import W


class Lookup(Model, Generic[W]):
    """Its fields are the query. The class name, in snake case, is its name; its docstring describes it."""

    narrator_only: ClassVar[bool] = False
    # Whether, with no narrator, the organiser may ask it all the same.
    for_organiser: ClassVar[bool] = False

    @classmethod
    def word(cls) -> str:
        return to_snake(cls.__name__)

    def answer(self, game: Any, world: W, seat: Seat) -> Shown:
        """Annotate it with a TypedDict. It changes nothing, and tells only what this seat may know."""
        raise NotImplementedError


AnyLookup = Lookup[Any]
