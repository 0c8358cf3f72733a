"""A phone and a program, as the server sees them. They reach only the loopback port that they are given."""

import asyncio
import json
import threading
import time
from functools import cache
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple
from urllib.parse import urlencode

from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from tests.virtual_pi import wait_until

PATIENCE = 40  # seconds, on a loaded machine


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Device:
    """It keeps its cookie, and follows no redirect."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.cookie = port, cookie

    def fetch(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Answer:
        headers = {key.replace("_", "-"): value for key, value in {"Cookie": self.cookie, **headers}.items()}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path: str, **headers: str) -> Answer:
        return self.fetch("GET", path, None, **headers)

    def post(self, path: str, fields: dict[str, str], **headers: str) -> Answer:
        kind = "application/x-www-form-urlencoded"
        return self.fetch("POST", path, urlencode(fields).encode(), Content_Type=kind, **headers)

    def upload(self, path: str, data: bytes, file_name: str = "file") -> Answer:
        top = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{file_name}"\r\n\r\n'
        body = top.encode() + data + b"\r\n--edge--\r\n"
        return self.fetch("POST", path, body, Content_Type="multipart/form-data; boundary=edge")

    def open(self, kind: str, **headers: str) -> "Page":
        """Waits until the page has been shown something, or been sent away."""
        url, headers = f"ws://127.0.0.1:{self.port}/socket/{kind}", {"Cookie": self.cookie, **headers}
        return Page(HTTPRequest(url, headers=headers, connect_timeout=PATIENCE, request_timeout=PATIENCE))


class Page:
    def __init__(self, request: HTTPRequest) -> None:
        self.html = self.moment = ""
        self.heard: list[dict[str, Any]] = []
        self.changed_at: list[float] = []
        self.is_closed = False
        self._spoken = threading.Event()

        async def connect() -> WebSocketClientConnection:
            return await websocket_connect(request, on_message_callback=self.hear)

        self._socket = asyncio.run_coroutine_threadsafe(connect(), _loop()).result()
        assert self._spoken.wait(PATIENCE)

    def hear(self, text: str | bytes | None) -> None:
        if text is None:
            self.is_closed = True
        else:
            self.heard.append(news := json.loads(text))
            if "html" in news:
                self.changed_at.append(time.monotonic())
            self.html, self.moment = news.get("html", self.html), news.get("moment", self.moment)
        self._spoken.set()

    def send(self, text: str | None = None, /, **fields: str) -> None:
        _loop().call_soon_threadsafe(self._socket.write_message, json.dumps(fields) if text is None else text)

    def ask(self, text: str | None = None, /, **fields: str) -> Any:
        """Sends a message that is answered or refused, and gives that."""
        earlier = len(self.heard)
        self.send(text, **fields)

        def answers() -> list[Any]:
            return [each for each in self.heard[earlier:] if each.keys() & {"said", "refused", "done"}]

        return wait_until(answers, PATIENCE, "an answer")[0]

    def do(self, **fields: str) -> None:
        """Messages are taken in order, so the refusal of an empty one shows that this one is done with."""
        earlier = len(self.heard)
        self.send(**fields)
        self.send()

        def refusals() -> list[str]:
            return [each["refused"] for each in self.heard[earlier:] if "refused" in each]

        assert "does not know" in wait_until(refusals, PATIENCE, "an answer")[0], self.heard[earlier:]

    def wait_for(self, text: str) -> None:
        wait_until(lambda: text in self.html, PATIENCE, f"the page to show {text!r}")

    def dismissal(self) -> str | None:
        wait_until(lambda: self.is_closed, PATIENCE, "the page to be closed")
        return self._socket.close_reason

    def close(self) -> None:
        _loop().call_soon_threadsafe(self._socket.close)


class Program(NamedTuple):
    port: int
    code: str

    def fetch(self, method: str, path: str, body: bytes | None = None) -> Answer:
        return Device(self.port).fetch(method, path, body, Authorization=f"Bearer {self.code}")

    def view(self) -> Any:
        return self.fetch("GET", "/api/view").json

    def press(self, press: str, **more: object) -> Answer:
        return self.fetch("POST", "/api/press", json.dumps({"press": press, **more}).encode())

    def wait_for(self, screen: str) -> None:
        wait_until(lambda: self.view()["screen"] == screen, PATIENCE, f"the screen {screen}")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
