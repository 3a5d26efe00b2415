"""Plays a short game session through the API, and prints its recap.

python examples/short_session.py http://localhost:8000 [PASSPHRASE]

It needs only the standard library, and deletes the campaign that it makes.
"""

import json
import sys
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def play(server: str, passphrase: str = "") -> None:
    def call(method: str, path: str, token: str = "", key: str = "", /, **fields: object) -> Any:
        body = json.dumps(fields).encode() if method == "POST" else None
        request = Request(f"{server}/api/v1{path}", body, {"Content-Type": "application/json"}, method=method)
        if token:
            request.add_header("Authorization", f"Bearer {token}")
        if key:
            request.add_header("Idempotency-Key", key)
        with urlopen(request, timeout=30) as answer:
            return json.loads(answer.read() or "null")

    made = call("POST", "/campaigns", name="Thursdays", game="forest-hymn", passphrase=passphrase)
    campaign, narrator = f"/campaigns/{made['id']}", made["token"]
    ann = call("POST", "/join", invite=made["invite"], name="Ann")["token"]

    def move(token: str, name: str, key: str = "", /, **fields: object) -> Any:
        return call("POST", f"{campaign}/moves/{name}", token, key, **fields)["outcome"]

    def known_to_ann() -> list[str]:
        return [note["title"] for note in call("GET", campaign, ann)["notes"]]

    move(ann, "forest-hymn/create_random")
    move(narrator, "table/start_session")

    mill = move(
        narrator, "table/add_note", title="The mill", text="It turns.", secrets="The miller is a fox."
    )
    print("Ann knows of", known_to_ann())
    try:
        move(ann, "table/reveal", note=mill["note"])
    except HTTPError as refusal:
        print("Ann is refused:", refusal.code, json.load(refusal)["detail"])
    move(narrator, "table/reveal", note=mill["note"])
    print("Ann knows of", known_to_ann())

    odds = call("POST", f"{campaign}/odds/table/roll", ann, formula="2d6")["odds"]
    print(f"The chance of a 7 is {odds['7']:.1%}")
    # Resent under the same key, a move is answered again and made once.
    key = str(uuid.uuid4())
    print("Ann rolls", *(move(ann, "table/roll", key, formula="2d6")["total"] for _ in range(2)))

    move(ann, "table/jot", text="We left the pie on the sill.")
    move(narrator, "table/end_session")
    print(call("GET", f"{campaign}/sessions", ann)["sessions"][0]["recap"])
    call("DELETE", campaign, narrator)


if __name__ == "__main__":
    play(*sys.argv[1:] or ["http://localhost:8000"])
