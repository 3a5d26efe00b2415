import re

from tests.support.api import answer

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone)"}


def buttons(page):
    return re.findall(r"I(?:'|&#39;)m ([^<]*?)\s*<", page.text)


def ask_for(client, narrator, person):
    answer(
        client.post("/api/v1/claims", json={"invite": narrator.invite, "seat": person.seat}, headers=IPHONE),
        201,
    )


def test_two_anns_are_told_apart(client, narrator, ann, bo):
    second, invite = narrator.guest("ann"), f"/join/{narrator.invite}"
    assert buttons(client.get(invite)) == ["Ann, who joined first", "Bo", "ann, who joined second"]
    character = second.surprise()
    second.move(
        "table/write", character=character, field="name", text="Pip", was=second.sheet(character)["name"]
    )
    typed = client.post(invite, data={"name": "Ann"})
    assert buttons(typed) == ["Ann, who joined first", "ann, who plays Pip", "another Ann"]
    ask_for(client, narrator, second)
    assert narrator.view["prompts"][0]["title"] == "Someone on an iPhone says they are ann, who plays Pip."


def test_a_seats_phones_each_have_a_label_of_their_own(client, narrator, ann):
    for _ in range(2):
        ask_for(client, narrator, ann)
    link = answer(client.post(f"{ann.api}/seats/{ann.seat}/links", headers=ann.headers), 201)
    answer(client.post("/api/v1/devices", json={"code": link["code"]}, headers=IPHONE), 201)
    claims = narrator.view["prompts"]
    assert len({claim["title"] for claim in claims}) == 2
    for claim in claims:
        narrator.move("table/approve_claim", prompt=claim["id"])
    labels = sorted(device["label"] for device in ann.view["me"]["devices"])
    assert labels == ["an iPhone", "an iPhone (2)", "an iPhone (3)", "another device"]
