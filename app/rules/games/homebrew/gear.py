"""Taking and buying from the item list, and the items that effects give and take."""

from app.rules.gamefile.playing.items import at_hand, capacity_of, place_for, tagged
from app.rules.gamefile.playing.numbers import move_number
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import load_of
from app.rules.games.homebrew.addresses import OnSheet
from app.rules.games.homebrew.items.holding import fit_out, standing_of
from app.rules.games.homebrew.world import Campaign, Thing, Ware
from app.rules.model import Name
from app.rules.move import Outcome
from app.rules.records.record import put
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import heading, same_name

LARGEST_KIT = 100


def ware_named(turn: Turn[Campaign], name: str) -> Ware:
    """The file names an item as it lists it, whatever the narrator has called it since."""
    wares = turn.game.shelf("items")
    key = next((key for key, it in wares.built_in.items() if same_name(it.name) == same_name(name)), None)
    found: Ware | None = (key and wares.get(turn.world, key)) or wares.named(turn.world, name)
    return found or Ware(name=name)


def hand(turn: Turn[Campaign], holder: str, ware: Ware, place: str = "") -> Thing:
    """With no `place`, it is found one when the move ends."""
    thing = put(turn.world.items, Thing(id=turn.new_id(), holder=holder, name=ware.name, place=place))
    fit_out(turn.world, thing, ware, turn.dice)
    return thing


def starting_kit(turn: Turn[Campaign], standing: Standing, names: list[str]) -> None:
    """What its inventories start with, then `names`, then what they pick by chance."""
    inventories = {key: it for key, it in standing.book.inventories.items() if standing.shows(it.show)}
    places = {key: key if len(standing.book.inventories) > 1 else "" for key in inventories}
    named = [(name, places[key]) for key, it in inventories.items() for name in it.start]
    named += [(name, "") for name in names]
    kit = [(ware_named(turn, name), place) for name, place in named[:LARGEST_KIT]]
    for key, it in inventories.items():
        had = {ware.name for ware, _ in kit}
        offered = turn.game.shelf("items").offered(turn.world).values()
        others = [ware for ware in offered if ware.name not in had]
        others = [ware for ware in others if not it.accepts or tagged(ware.tags, it.accepts)]
        kit += [(ware, places[key]) for ware in turn.dice.shuffled(others)[: it.picks]]
    for ware, place in kit[:LARGEST_KIT]:
        hand(turn, standing.id, ware, place)


def give(turn: Turn[Campaign], standing: Standing, name: str) -> str:
    """Never refused for lack of room: harm happens whether it fits or not."""
    world = turn.world
    if standing_of(world, standing.id) is None:
        return f"{heading(standing.name)} would gain {name}, but holds no items."
    thing = hand(turn, standing.id, ware_named(turn, name))
    turn.forced.add(thing.id)
    standing.things = world.held_by(standing.id)
    thing.place = place_for(standing, thing, on_person=True)
    now = standing.fresh()
    if key := now.book.place_of(thing.place):
        most = capacity_of(now, key)
        if thing.size and most is not None and load_of(now.packed(key)) > most:
            return f"{heading(standing.name)} gains {thing.name}, and is overloaded."
    return f"{heading(standing.name)} gains {thing.name}."


def take(turn: Turn[Campaign], standing: Standing, wanted: str) -> str:
    """`wanted` is an item's id or its name."""
    world, name = turn.world, same_name(ware_named(turn, wanted).name)
    standing.things = world.held_by(standing.id)
    near = [it for it in at_hand(standing.fresh()) if same_name(it.name) == name]
    found = [it for it in standing.things if it.id == wanted] or near
    if not found:
        return ""
    thing = world.items[found[0].id]
    if thing.count > 1:
        thing.count -= 1
    else:
        del world.items[thing.id]
    standing.things = world.held_by(standing.id)
    return f"{heading(standing.name)} loses {thing.name}."


class Take(OnSheet):
    """Take an item from the list; or, with `pay`, buy it."""

    undo_by = "mover"

    ware: Name
    pay: bool = False

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        whose = self.whose(turn.world)
        standing, paid = whose.standing, ""
        _, ware = turn.game.shelf("items").pick(turn.world, self.ware)
        if standing_of(turn.world, standing.id) is None:
            raise Refusal(f"{whose.name} can't carry items.")
        if self.pay:
            if not (money := standing.book.money):
                raise Refusal("This game has no money to pay with.")
            if (purse := standing.numbers[money]) - ware.cost < max(0, standing.ends(money)[0]):
                label = standing.book.labels[money]
                raise Refusal(f"{ware.name} costs {ware.cost:,} {label}, and {whose.name} has {purse:,}.")
            paid = move_number(standing, money, -ware.cost)
        thing = hand(turn, standing.id, ware)
        text = f"{whose.name} {'buys' if self.pay else 'gains'} {thing.name}. {paid}"
        turn.say(text.strip(), "find", about=whose.about, notable=not self.pay)
        return {"item": thing.id}
