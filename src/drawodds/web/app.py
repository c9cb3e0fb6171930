"""The routes. They read a request and hand it to a worker; none of them computes."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, known_language
from drawodds.base.language import ENGLISH, LANGUAGES, current_language, speaking, tr
from drawodds.web.guard import Guard
from drawodds.web.jobs import ROUTES, Job, field_labels, looks_heavy, too_large
from drawodds.web.page_data import STATIC, list_presets
from drawodds.web.pool import RefusedError, WorkerPool

_GAMES = "/api/games"
_READ_SECONDS = 20
_CLIENT_GONE = 499


def create_app(host: str = "127.0.0.1", *, local: bool = True) -> ASGIApp:
    pool = WorkerPool()
    games = {}
    for language in LANGUAGES:
        with speaking(language):
            games[language] = list_presets()

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        async with pool.running():
            yield

    async def page(_request: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def presets(_request: Request) -> Response:
        return JSONResponse(games[current_language()])

    routes = [
        Route("/", page),
        Route(_GAMES, presets),
        *(Route(path, _endpoint(pool, path), methods=["POST"]) for path in ROUTES),
        Mount("/static", _StaticFiles(directory=STATIC)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: _refusal})
    return Guard(_in_asked_language(app), host, local=local)


def _in_asked_language(app: ASGIApp) -> ASGIApp:
    """Answers a route in the language of its `?lang=`. The page reads its own address."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_route = scope["type"] == "http" and scope["path"] in (_GAMES, *ROUTES)
        query = QueryParams(scope["query_string"] if is_route else b"")
        try:
            language = known_language(query.get("lang", ENGLISH))
        except DrawoddsError as error:
            await JSONResponse({"error": str(error)}, 400)(scope, receive, send)
            return
        with speaking(language):
            await app(scope, receive, send)

    return answer


class _StaticFiles(StaticFiles):
    def file_response(self, full_path: Any, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        if str(full_path).endswith(".js"):  # some Windows registries call these plain text
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


async def _refusal(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _endpoint(pool: WorkerPool, path: str) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        try:
            arguments = await _read_arguments(request)
        except ClientDisconnect:
            return Response(status_code=_CLIENT_GONE)
        job = Job(path, arguments, current_language(), field_labels(request.query_params))
        work = asyncio.create_task(pool.run(job, heavy=looks_heavy(job)))
        gone = asyncio.ensure_future(request.receive())  # only a disconnect can follow the body
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                return Response(status_code=_CLIENT_GONE)
            status, body = work.result()
        except RefusedError as error:
            raise HTTPException(error.status, str(error)) from None
        finally:
            work.cancel()
            gone.cancel()
        return Response(body, status, media_type="application/json")

    return answer


async def _read_arguments(request: Request) -> dict[str, Any]:
    if int(request.headers.get("content-length", "0")) > limits.FILE_BYTES:
        raise HTTPException(413, too_large())
    body = bytearray()
    try:
        async with asyncio.timeout(_READ_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.FILE_BYTES:
                    raise HTTPException(413, too_large())
        arguments = json.loads(body)
    except TimeoutError:
        cause = tr("the request took too long to arrive")
        raise HTTPException(408, cause, {"connection": "close"}) from None
    except (ValueError, RecursionError):
        raise HTTPException(400, tr("the request is not valid JSON")) from None
    if not isinstance(arguments, dict) or not _is_shallow(arguments, 4):
        raise HTTPException(
            400, tr("the request must be a JSON object of the function's arguments")
        )
    return arguments


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(part, levels - 1) for part in parts)
