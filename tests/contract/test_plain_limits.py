"""Every bounded field of every game names itself and its limit, and none of pydantic's words get out."""

import re

import pytest
from pydantic_core import PydanticKnownError

from app.rules.common.tracks.moves import AddTrack
from app.rules.kit.tracks import Track
from app.rules.problems import THINGS, cause_of, sentence_of
from app.rules.registry import GAMES, LOOKUPS, SCOPES

BOUNDS = {
    "maxItems": ("too_long", "max_length"),
    "maxProperties": ("too_long", "max_length"),
    "maxLength": ("string_too_long", "max_length"),
    "maximum": ("less_than_equal", "le"),
    "minimum": ("greater_than_equal", "ge"),
}
PYDANTICS = re.compile("should|Input|validation|Dictionary|Value error|pattern")


def bounded_fields(model):
    schema = model.model_json_schema()
    for shape in (schema, *schema.get("$defs", {}).values()):
        for name, field in shape.get("properties", {}).items():
            for form in (field, *field.get("anyOf", ())):
                yield from ((name, bound, form[bound]) for bound in BOUNDS.keys() & form.keys())


@pytest.mark.parametrize("scope", SCOPES)
def test_every_bounded_field_names_itself_and_its_limit(scope):
    worlds = [GAMES[scope].world] if scope in GAMES else []
    models = [*worlds, *SCOPES[scope].values(), *LOOKUPS[scope].values()]
    fields = {found for model in models for found in bounded_fields(model)}
    assert len(fields) > 20
    for name, bound, limit in fields:
        kind, fact = BOUNDS[bound]
        said = sentence_of({"type": kind, "loc": ("characters", "abc", name), "ctx": {fact: limit}})
        assert f"{limit:,}" in said
        assert THINGS.get(name, "?") in said or name.replace("_", " ") in said, f"Name {name} in THINGS."


@pytest.mark.parametrize("kind", ["string_pattern_mismatch", "union_tag_invalid", "less_than", "uuid_type"])
def test_words_are_ours_whatever_the_error(kind):
    facts = {
        "string_pattern_mismatch": {"pattern": "^a+$"},
        "union_tag_invalid": {"discriminator": "kind", "tag": "a", "expected_tags": "b"},
        "less_than": {"lt": 3},
    }.get(kind)
    problem = {"type": kind, "loc": ("cost",), "ctx": facts, "msg": PydanticKnownError(kind, facts).message()}
    assert PYDANTICS.search(problem["msg"]) or kind == "union_tag_invalid"
    assert sentence_of(problem).startswith("The cost ")
    assert not PYDANTICS.search(sentence_of(problem) + cause_of(problem))


def test_a_bound_that_no_move_looks_for_is_refused_in_plain_words(narrator, monkeypatch):
    def flood(self, turn):
        turn.world.tracks = {str(id): Track(id=str(id), title="Flood", segments=4) for id in range(51)}

    monkeypatch.setattr(AddTrack, "apply", flood)
    refusal = narrator.refused(409, "table/add_track", title="Flood", segments=4)
    assert refusal == "There can be at most 50 tracks."


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": 3}, "name: this must be text."),
        ({"name": "a" * 121}, "name: this can be at most 120 characters long."),
        ({"name": "Rope", "confirm": "perhaps"}, "confirm: this must be true or false."),
        ({"name": "Rope", "dice": 4}, "dice: this must be a list."),
    ],
)
def test_a_wrong_field_is_named_with_what_it_must_be(narrator, fields, said):
    assert narrator.refused(422, "table/add_item", character="stash", **fields) == said
