"""Starting the server."""

import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

from drawodds.base.errors import DrawoddsError, missing_extra
from drawodds.base.language import tr
from drawodds.base.text import quote

try:
    import uvicorn

    from drawodds.web.app import create_app
    from drawodds.web.connection import Connection
except ImportError:
    raise missing_extra("drawodds serve", "web") from None

DEFAULT_PORT = 8642


def serve(host: str, port: int | None) -> None:
    """Serve until Ctrl-C. With no port, a free one stands in if the default is taken."""
    try:
        listener = _listen(host, DEFAULT_PORT if port is None else port)
    except DrawoddsError:
        if port is not None:
            raise
        listener = _listen(host, 0)
    address, port = listener.getsockname()[:2]
    local = ip_address(address.partition("%")[0]).is_loopback
    if not local:
        print(
            tr(
                "drawodds: warning: {address} is open to other machines. The page has no login, "
                "so anyone who can reach it can use this computer's processor.",
                address=address,
            ),
            file=sys.stderr,
        )
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    shown = f"[{shown}]" if ":" in shown else shown
    print(
        tr("drawodds is at http://{shown}:{port}/ (Ctrl-C stops it)", shown=shown, port=port),
        flush=True,
    )
    config = uvicorn.Config(
        create_app(host, local=local),
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        http=Connection,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or tr("not an address")
        raise DrawoddsError(
            tr(
                "cannot listen on {host}, port {port}: {cause}. Try another --port or --host.",
                host=quote(host),
                port=port,
                cause=cause,
            )
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
