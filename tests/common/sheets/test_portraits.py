import base64
import io

import pytest
from PIL import Image

from tests.support.api import Person, answer
from tests.support.evening import character_file, exported, send_campaign, send_character


def picture(size=(600, 300), kind="JPEG", **options):
    saved = io.BytesIO()
    Image.new("RGB" if kind == "JPEG" else "1", size, "white").save(saved, kind, **options)
    return base64.b64encode(saved.getvalue()).decode()


def test_a_portrait_is_cropped_reencoded_and_shown_to_the_table_alone(client, ann, bo, pip):
    camera = Image.Exif()
    camera[0x010F] = "Ann's camera"
    ann.move("table/set_portrait", character=pip, picture=picture(exif=camera))
    address = bo.sheet(pip)["portrait"]
    served = bo.get(address).content
    image = Image.open(io.BytesIO(served))
    assert (image.format, image.size) == ("WEBP", (192, 192))
    assert b"camera" not in served
    assert client.get(address).status_code == 401


def test_an_emblem_replaces_the_portrait_until_undone(ann, pip):
    ann.move("table/set_portrait", character=pip, picture=picture())
    picked = ann.move("table/pick_emblem", character=pip, emblem="snail")
    assert (ann.sheet(pip)["emblem"], ann.sheet(pip)["portrait"]) == ("snail", None)
    ann.undo(picked)
    assert ann.sheet(pip)["portrait"]


@pytest.mark.parametrize(
    "bad", ["", "é", base64.b64encode(b"<svg/>").decode(), picture()[:900]], ids=range(4)
)
def test_what_isnt_a_whole_picture_is_refused(ann, pip, bad):
    assert "JPEG, PNG" in ann.refused(422, "table/set_portrait", character=pip, picture=bad)


def test_a_small_file_of_too_many_pixels_is_refused(ann, pip):
    huge = picture((5000, 5000), "PNG")
    assert "16 megapixels" in ann.refused(413, "table/set_portrait", character=pip, picture=huge)


@pytest.mark.parametrize("size", [(1, 30_001), (30_001, 1)])
def test_a_sliver_is_refused_before_it_is_decoded(ann, pip, size):
    sliver = picture(size, "PNG")
    assert "30,000 pixels wide or high" in ann.refused(
        413, "table/set_portrait", character=pip, picture=sliver
    )


def test_a_tall_portrait_is_cropped_from_the_top_in_another_process(ann, pip):
    tall, saved = Image.new("RGB", (1000, 2100), "blue"), io.BytesIO()
    tall.paste("red", (0, 0, 1000, 1050))
    tall.save(saved, "PNG")
    ann.move("table/set_portrait", character=pip, picture=base64.b64encode(saved.getvalue()).decode())
    red, _, blue = Image.open(io.BytesIO(ann.get(ann.sheet(pip)["portrait"]).content)).getpixel((96, 190))
    assert red > 240 and blue < 15


@pytest.mark.parametrize("way", ["character", "campaign"])
def test_a_files_portrait_is_kept_if_ours_made_afresh_if_not_and_left_out_if_bad(narrator, ann, pip, way):
    def brought(portrait):
        if way == "character":
            made = answer(send_character(ann, character_file(ann, pip) | {"portrait": portrait}), 201)
            return character_file(ann, made["outcome"]["character"])["portrait"]
        file = exported(narrator)
        file["campaign"]["portraits"][pip] = portrait
        made = answer(send_campaign(narrator.client, file), 201)
        return character_file(Person(narrator.client, made["id"], made["token"], made["seat"]), pip)[
            "portrait"
        ]

    ann.move("table/set_portrait", character=pip, picture=picture())
    ours = character_file(ann, pip)["portrait"]
    assert brought(ours) == ours
    shrunk = base64.b64decode(brought(picture((900, 900), "WEBP", lossless=True)))
    assert Image.open(io.BytesIO(shrunk)).size == (192, 192)
    assert brought(ours[:40]) is None


def test_a_new_character_takes_an_emblem_that_nobody_has(ann):
    assert len({ann.sheet(ann.surprise())["emblem"] for _ in range(12)}) == 12
