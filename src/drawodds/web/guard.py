"""What every request must pass, and the headers that every response gets."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from drawodds.web.page_data import CONNECTS_TO

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_RESPONSE_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src {CONNECTS_TO}; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """Refuses a foreign Host, which a rebound DNS name would send, and a foreign Origin."""

    def __init__(self, app: ASGIApp, host: str, *, local: bool) -> None:
        self._app, self._local = app, local
        self._names = {"localhost", host.lower()}
        if not local:
            self._names.add(socket.gethostname().lower())

    def _is_own(self, host: str) -> bool:
        match = _HOST.fullmatch(host)
        name = match[1] or match[2] if match else ""
        try:
            return ip_address(name).is_loopback or not self._local
        except ValueError:
            return name in self._names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "").lower()
            if not self._is_own(host):
                app = JSONResponse({"error": "this server does not answer to that Host"}, 403)
            elif headers.get("origin", f"http://{host}").lower() != f"http://{host}":
                app = JSONResponse({"error": "requests from another Origin are refused"}, 403)
        await app(scope, receive, send_with_headers)
