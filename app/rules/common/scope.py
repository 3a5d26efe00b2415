"""The `table` scope."""

from app.rules.common.calendar import events, time
from app.rules.common.calendar import lookups as calendar_lookups
from app.rules.common.campaign import discord, settings
from app.rules.common.cards import moves as cards
from app.rules.common.items import gifts
from app.rules.common.items import moves as items
from app.rules.common.journal import lines, notebooks, undo
from app.rules.common.lists import importing as list_importing
from app.rules.common.lists import moves as lists
from app.rules.common.rolls import free_roller, random_tables, table_dice
from app.rules.common.scene import moves as scene
from app.rules.common.script import adventures, left_behind, links, overlaps, pictures, reference, renaming
from app.rules.common.script import moves as script
from app.rules.common.seats import equals, tv
from app.rules.common.seats import moves as seats
from app.rules.common.sessions import moves as sessions
from app.rules.common.sessions import planning
from app.rules.common.sheets import house_fields, likeness
from app.rules.common.sheets import moves as sheets
from app.rules.common.tracks import moves as tracks
from app.rules.scopes import lookups_in, moves_in

MOVES = (
    *moves_in(adventures, cards, discord, events, free_roller, gifts, house_fields, items),
    *moves_in(likeness, lines, lists, overlaps, pictures, planning, random_tables, scene, script),
    *moves_in(list_importing, reference, renaming, seats, settings, sheets, time, tracks, tv, undo),
    *moves_in(equals, table_dice),
    *notebooks.MOVES,
    *sessions.MOVES,
)
LOOKUPS = (
    *lookups_in(table_dice),
    *lookups_in(calendar_lookups, house_fields, left_behind, links, lists, overlaps, reference, sheets),
)
