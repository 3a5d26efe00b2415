"""What every request passes through: the Origin check on the way in, safety headers on the way out."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

POLICY = b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
SAFETY_HEADERS = [
    (b"content-security-policy", POLICY),
    # Not "no-referrer", which would blank the Origin of our own forms.
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


def _from_another_site(scope: Scope) -> bool:
    # Plain HTTP has no Sec-Fetch-Site. Browsers always send Origin on a write; scripts needn't.
    headers = Headers(scope=scope)
    origin = headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != headers.get("host")
    except ValueError:
        return True


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reworded: JSONResponse | None = None

        async def send_guarded(message: Message) -> None:
            nonlocal reworded
            if reworded:
                message["body"] = reworded.body
            elif message["type"] == "http.response.start":
                # The body limiter answers in plain text, and every refusal should carry `detail`.
                if (
                    message["status"] == 413
                    and "text/plain" in Headers(raw=message["headers"])["content-type"]
                ):
                    reworded = JSONResponse({"detail": "That is more than the table takes at once."})
                    message["headers"] = reworded.raw_headers
                headers = [*message.get("headers", []), *SAFETY_HEADERS]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        app = self.app
        if scope["type"] == "websocket" and _from_another_site(scope):
            app = WebSocketClose(1008)
        elif scope["type"] == "http" and scope["method"] not in ("GET", "HEAD") and _from_another_site(scope):
            app = JSONResponse({"detail": "That came from another site, so nothing was changed."}, 403)
        await app(scope, receive, send_guarded)
