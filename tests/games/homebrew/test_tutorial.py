"""docs/your-own-game.md and docs/reference/game-file.md, held true."""

import re
from typing import get_args

from pydantic import BaseModel

from app.rules.games.homebrew.file.definition import Definition
from tests.games.homebrew.games import HEAD, Played, founding
from tests.support.server import ROOT

PAGE = (ROOT / "docs" / "your-own-game.md").read_text("utf-8")
REFERENCE = (ROOT / "docs" / "reference" / "game-file.md").read_text("utf-8")
KITES = "\n".join(re.findall(r"```toml\n(.*?)```", PAGE.partition("## Changing a game")[0], re.DOTALL))


def test_the_first_game_plays_as_the_page_says(line):
    kites = Played(line, KITES, dice=[2])
    assert kites.do("roll", asked={"wind": 1}, dice=[1, 3])["result"] == "crash"
    assert (kites.fields, kites.conditions) == ({"daring": 1, "string": 4}, {"tangled": 2})
    kites.do("act", action="mend")
    assert (kites.fields["string"], kites.conditions) == (5, {})


def test_its_mistake_reads_as_the_page_says(client):
    slip = KITES.replace("2d6 + @daring", "2d6 + @darign")
    assert founding(client, definition=slip).json()["detail"] in PAGE


def settings_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield name
            yield from settings_in(field.annotation)
    for inner in get_args(annotation):
        yield from [inner] if isinstance(inner, str) else settings_in(inner)


def test_the_reference_names_every_setting():
    written = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", PAGE + REFERENCE))))
    assert len(set(settings_in(Definition))) > 80 and set(settings_in(Definition)) - written == set()


def worked_example(line, title):
    text = REFERENCE.partition(f"### {title}\n")[2]
    return Played(line, HEAD + re.findall(r"```toml\n(.*?)```", text, re.DOTALL)[0])


def test_the_example_of_a_condition_in_a_slot(line):
    game = worked_example(line, "A condition that takes a slot")
    for _ in range(2):
        game.do("act", action="get_hurt")
    assert (game.fields["pack"], game.do("roll", dice=[3, 15])["result"]) == (2, "failed")
    game.do("act", action="full_rest")
    assert (game.fields["pack"], game.do("roll", dice=[3])["result"]) == (0, "saved")


def test_the_example_of_a_push(line):
    game = worked_example(line, "A pool that can be pushed")
    rolled = game.do("roll", asked={"attribute": "wits", "tool": "Rope"}, dice=[1, 3, 4, 5])
    pushed = game.ann.move("homebrew/take_option", prompt=rolled["prompt"], option="push", dice=[6, 1, 2])
    assert (pushed["result"], game.fields["health"], game.fields["resolve"]) == ("done", 6, 5)
    assert game.sheet["items"][0]["fields"] == {"gear": 1}


def test_the_example_of_skills_that_improve(line):
    game = worked_example(line, "Skills that improve with use")
    game.do("roll", roll="test", asked={"skill": "Spot"}, dice=[30])
    game.do("roll", roll="improve", asked={"skill": "Spot"}, dice=[31, 4])
    assert game.fields["skills"] == {"Climb": 30, "Spot": 34}
    game.refused(409, "roll", roll="improve", asked={"skill": "Spot"})
