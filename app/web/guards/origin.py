"""What every request passes through: the Origin check on the way in, safety headers on the way out."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.guards.errors import too_large

POLICY = b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
SAFETY_HEADERS = [
    (b"content-security-policy", POLICY),
    # Not "no-referrer", which would blank the Origin of our own forms.
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


def allow_pictures_from(origin: str, response: Response) -> Response:
    response.headers["content-security-policy"] = f"{POLICY.decode()}; img-src 'self' {origin}"
    return response


def from_another_site(scope: Scope, public_url: str) -> bool:
    # Plain HTTP has no Sec-Fetch-Site. Browsers always send Origin on a write; scripts needn't.
    headers = Headers(scope=scope)
    origin = headers.get("origin")
    if origin is None or (public_url and origin == public_url):
        return False
    try:
        host = urlsplit(origin).netloc
        # The public host counts under its own scheme only.
        return host != headers.get("host") or host == urlsplit(public_url).netloc
    except ValueError:
        return True


class Guards:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self.app, self.public_url = app, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reworded: Response | None = None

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
                    reworded = too_large(Request(scope))
                    message["headers"] = reworded.raw_headers
                own = dict(headers := [*message.get("headers", [])])
                headers += [each for each in SAFETY_HEADERS if each[0] not in own]
                if b"cache-control" not in own:
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        app = self.app
        guarded = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")
        if guarded and from_another_site(scope, self.public_url):
            app = JSONResponse({"detail": "That came from another site, so nothing was changed."}, 403)
        await app(scope, receive, send_guarded)
