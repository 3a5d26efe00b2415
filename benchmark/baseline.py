"""The yardstick: plain FastAPI, SQLAlchemy and Jinja handlers, on the same SQLite settings."""

import socket
import sys
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from jinja2 import Environment
from sqlalchemy import JSON, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

# 3 KB of JSON, which this template makes into an 18 KB page.
SHEET = {"rows": [{"name": f"Subject number {n}", "grade": n % 7 - 3} for n in range(72)], "wounds": 0}
PAGE = Environment(autoescape=True).from_string(
    """<!doctype html><title>Sheet</title>{% for row in sheet.rows %}
<div class="row{{ ' good' if row.grade > 0 }}" id="row-{{ loop.index }}"><label for="grade-{{ loop.index }}">
{{ row.name }}</label><button name="less" value="{{ loop.index }}">less</button>
<input id="grade-{{ loop.index }}" value="{{ row.grade }}"><button name="more" value="{{ loop.index }}">
more of it, please</button></div>{% endfor %}"""
)


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "rows"

    id: Mapped[int] = mapped_column(primary_key=True)
    body: Mapped[Any] = mapped_column(JSON)


def bare_app(folder: Path) -> FastAPI:
    engine = create_engine(f"sqlite:///{folder / 'bare.sqlite3'}")

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    Base.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.merge(Row(id=1, body=SHEET))
    app = FastAPI()

    @app.get("/read")
    def read() -> HTMLResponse:
        with Session(engine) as session:
            return HTMLResponse(PAGE.render(sheet=session.get_one(Row, 1).body))

    @app.post("/write")
    def write() -> dict[str, int]:
        with Session(engine) as session, session.begin():
            row = session.get_one(Row, 1)
            row.body = row.body | {"wounds": row.body["wounds"] + 1}
            session.add(Row(body={"text": "One more wound."}))
            return {"wounds": row.body["wounds"]}

    @app.get("/healthz")
    def healthz() -> None:
        return None

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(bare_app(Path(sys.argv[1])), log_level="warning")
    print(f"The baseline is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(config).run([listener])
