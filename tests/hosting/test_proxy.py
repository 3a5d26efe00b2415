"""The manual's own nginx block and Caddyfile, with HTTPS, on loopback."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.settings import Settings
from app.store.database import FILE_NAME
from tests.support.api import answer, new_campaign
from tests.support.browser import TABLET, Devices, drawer, tap
from tests.support.server import HOST, ROOT, Server

PAGE = ROOT / "docs" / "reference" / "networks.md"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
CADDY = shutil.which("caddy")


def nginx_settings(folder, port, upstream):
    [block] = re.findall(r"```nginx\n(.*?)```", PAGE.read_text(), re.DOTALL)
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/picnic.example.org": folder,
        "/var/log/nginx": folder,
    }.items():
        assert theirs in block
        block = block.replace(theirs, str(ours))
    paths = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    return f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} {block} }}"


def start_nginx(folder, port, upstream):
    (folder / "nginx.conf").write_text(nginx_settings(folder, port, upstream))
    return subprocess.Popen([NGINX, "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"])


def start_caddy(folder, port, upstream):
    [block] = re.findall(r"```caddyfile\n(.*?)```", PAGE.read_text(), re.DOTALL)
    for theirs, ours in {
        "    log {": "admin off\nauto_https off\nocsp_stapling off\nlog {",
        "picnic.example.org {": f"https://{HOST}:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    (folder / "Caddyfile").write_text(block)
    with (folder / "caddy.log").open("w") as log:
        command = [CADDY, "run"]
        return subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}, stderr=log)


def listening(port):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(
    params=[
        pytest.param(start_nginx, marks=pytest.mark.skipif(not NGINX, reason="needs nginx")),
        pytest.param(
            start_caddy, marks=[pytest.mark.long, pytest.mark.skipif(not CADDY, reason="needs caddy")]
        ),
    ]
)
def proxied(browser, data, tmp_path, request):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = Server(data, PICNIC_PUBLIC_URL=f"https://{HOST}:{port}", PICNIC_PASSPHRASE="acorn")
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    proxy = request.param(tmp_path, port, server.port)
    devices = Devices(browser, server)
    while proxy.poll() is None and not listening(port):
        time.sleep(0.02)
    yield devices, f"https://{HOST}:{port}"
    devices.close()
    proxy.terminate()
    proxy.wait(30)
    server.stop()
    assert devices.errors == []


def test_a_table_behind_a_proxy_with_https(proxied, tmp_path):
    devices, public = proxied
    tablet, phone = devices.new(TABLET, ignore_https_errors=True), devices.new(ignore_https_errors=True)
    tablet.goto(public)
    tablet.get_by_label("Campaign name").fill("Far apart")
    tablet.get_by_label("Host's passphrase").first.fill("acorn")
    tap(tablet, "Lay the table")
    tablet.wait_for_url("**/c/*")
    [cookie] = tablet.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")

    tap(tablet, "Menu")
    tap(drawer(tablet), "Seats and devices")
    tap(drawer(tablet), "Invite")
    expect(drawer(tablet).locator(".qr")).to_be_visible()
    invite = re.search(rf"{public}/join/\w+", drawer(tablet).inner_html())[0]
    phone.goto(invite)
    phone.get_by_label("Your name").fill("Ann")
    tap(phone, "Join the table")
    expect(tablet.locator("#screen")).to_contain_text("Ann joins the table")

    logs = devices.server.log.read_text() + "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert cookie["value"] not in logs and invite.rpartition("/")[2] not in logs


def test_the_public_url_holds_when_a_proxy_passes_on_no_headers(host):
    client = host(public_url="HTTPS://Picnic.Example.org:443/", open=True)
    narrator, public = new_campaign(client), "https://picnic.example.org"
    link = answer(client.post(f"{narrator.api}/seats/{narrator.seat}/links", headers=narrator.headers), 201)
    assert link["url"] == f"{public}/link/{link['code']}"
    plain = {"Origin": "http://picnic.example.org", "Host": "picnic.example.org"}
    assert client.post(f"/link/{link['code']}", headers=plain).status_code == 403
    seated = client.post(f"/link/{link['code']}", headers={"Origin": public}, follow_redirects=False)
    assert "; Secure" in seated.headers["Set-Cookie"]


@pytest.mark.parametrize("url", ["picnic.example.org", "https://example.org/picnic"])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(ValueError, match=r"as in https://picnic\.example\.org"):
        Settings(public_url=url)


def test_no_token_or_code_is_ever_logged(own_server):
    client = own_server.client
    narrator = new_campaign(client)
    link = answer(client.post(f"{narrator.api}/seats/{narrator.seat}/links", headers=narrator.headers), 201)
    tv = narrator.move("table/make_tv_link")["code"]
    for path in (f"/join/{narrator.invite}", f"/link/{link['code']}", f"/tv/{narrator.campaign}/{tv}"):
        assert narrator.get(path).status_code in (200, 303)
        assert narrator.get(f"{path}/astray/{narrator.token}").status_code == 404
    narrator.refused(422, "table/roll", formula=narrator.token)
    # A real failure, with its traceback.
    with closing(sqlite3.connect(own_server.data / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("DROP TABLE tokens")
    assert narrator.get(f"/join/{narrator.invite}").status_code == 500
    own_server.stop()
    log = own_server.log.read_text()
    assert "Traceback" in log
    assert [each for each in (narrator.token, narrator.invite, link["code"], tv) if each in log] == []
