"""The routes of the browser table.

Matches are read and changed only on the event loop, so they need no lock. Searches run on threads,
from views.
"""

from __future__ import annotations

import asyncio
import mimetypes
import secrets
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import forehand as fh
from forehand._search.cancel import CancelScope

from . import limits
from .advice import advice_data, odds_data
from .ask import Position
from .catalog import catalog
from .limits import Refusal
from .play import OpenMatch
from .query import Data, index
from .review import Record, read_upload

T = TypeVar("T")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Api:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._matches: dict[str, OpenMatch] = {}
        self._reviews: dict[str, tuple[str, list[Record]]] = {}
        self._searches = 0

    async def _search(self, work: Callable[..., T], *arguments: object) -> T:
        """Does slow work on a thread, within the limits."""
        if self._searches >= limits.SEARCHES_AT_ONCE:
            reason = f"{limits.SEARCHES_AT_ONCE} searches are running already; try again shortly"
            raise Refusal(reason, HTTPStatus.SERVICE_UNAVAILABLE)
        self._searches += 1
        try:
            with CancelScope() as scope:
                thread = asyncio.to_thread(scope.run, work, *arguments)
                return await asyncio.wait_for(thread, limits.SEARCH_SECONDS)
        except asyncio.TimeoutError:
            reason = f"the search was stopped at its limit of {limits.SEARCH_SECONDS:g} seconds"
            raise Refusal(reason, HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            self._searches -= 1

    async def games(self, _: Request) -> Data:
        return catalog()

    def _match(self, request: Request) -> OpenMatch:
        if request.path_params["id"] not in self._matches:
            reason = "that match was closed, or the server has been restarted since"
            raise Refusal(reason, HTTPStatus.NOT_FOUND)
        return self._matches[request.path_params["id"]]

    async def list_matches(self, _: Request) -> list[Data]:
        return [{"id": key, **match.summary()} for key, match in self._matches.items()]

    async def open_match(self, request: Request) -> Data:
        if len(self._matches) >= limits.OPEN_MATCHES:
            reason = f"{limits.OPEN_MATCHES} matches are open, which is the limit; close one first"
            raise Refusal(reason, HTTPStatus.TOO_MANY_REQUESTS)
        key = secrets.token_hex(8)
        self._matches[key] = OpenMatch(request.query_params, self._rng)
        return {"id": key}

    async def close_match(self, request: Request) -> None:
        self._matches.pop(request.path_params["id"], None)

    async def show_match(self, request: Request) -> Data:
        return self._match(request).whole()

    async def act(self, request: Request) -> Data:
        match, query = self._match(request), request.query_params
        return match.apply(match.view_to_act(query, is_player=True), query.get("action", ""))

    async def advance(self, request: Request) -> Data:
        match = self._match(request)
        view = match.view_to_act(request.query_params, is_player=False)
        return match.apply(view, await self._search(match.bot, view))

    async def hint(self, request: Request) -> Data:
        view = self._match(request).view_to_act(request.query_params, is_player=True)
        return await self._search(advice_data, view)

    async def undo(self, request: Request) -> None:
        self._match(request).undo()

    async def record(self, request: Request) -> Data:
        match = self._match(request)
        return {"record": match.record(), "can_undo": match.can_undo}

    async def position(self, request: Request) -> Data:
        return await self._search(lambda: Position(request.query_params).data())

    async def advice(self, request: Request) -> Data:
        position = await self._search(Position, request.query_params)
        if (view := position.view) is None or not position.is_complete:
            raise Refusal(position.problem or f"{position.needed} must be given")
        advice = await self._search(advice_data, view) if view.legal_actions() else None
        return {"advice": advice, "odds": await self._search(odds_data, view)}

    def _review(self, request: Request) -> tuple[str, list[Record]]:
        if request.path_params["id"] not in self._reviews:
            reason = f"only the last {limits.OPEN_REVIEWS} files are kept; open that one again"
            raise Refusal(reason, HTTPStatus.NOT_FOUND)
        return self._reviews[request.path_params["id"]]

    def _record(self, request: Request) -> Record:
        _, records = self._review(request)
        return records[index(request.query_params, "record", len(records))]

    async def open_review(self, request: Request) -> Data:
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > limits.UPLOAD_BYTES:
                reason = f"the file is over the limit of {limits.UPLOAD_BYTES:,} bytes"
                raise Refusal(reason, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        name, key = request.query_params.get("name", ""), secrets.token_hex(8)
        self._reviews[key] = name, await self._search(read_upload, name, bytes(content))
        if len(self._reviews) > limits.OPEN_REVIEWS:
            del self._reviews[next(iter(self._reviews))]
        return {"id": key}

    async def show_review(self, request: Request) -> Data:
        name, records = self._review(request)
        return {"name": name, "records": len(records), **self._record(request).summary()}

    async def frames(self, request: Request) -> Data:
        return self._record(request).frames(request.query_params)

    async def judge(self, request: Request) -> Data:
        return await self._search(self._record(request).judge, request.query_params)


def _route(method: str, path: str, answer: Callable[[Request], Awaitable[Any]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return JSONResponse(await answer(request))
        except fh.ForehandError as error:
            status = error.status if isinstance(error, Refusal) else HTTPStatus.BAD_REQUEST
            return JSONResponse({"error": str(error)}, status)

    return Route(f"/api{path}", endpoint, methods=[method])


async def _same_origin(request: Request, proceed: RequestResponseEndpoint) -> Response:
    """Refuses the pages of other sites. A browser names the origin of all but a plain GET."""
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return JSONResponse({"error": "only the table's own page may use it"}, HTTPStatus.FORBIDDEN)
    response = await proceed(request)
    response.headers.update(_HEADERS)
    return response


def create_app(rng: Random) -> Starlette:
    """The whole site. `rng` gives the seeds of the matches, so it must not be guessable."""
    # Windows may have another type on file, and a browser runs modules of no other.
    mimetypes.add_type("text/javascript", ".js")
    api = _Api(rng)
    # Whatever changes anything or takes long is not a GET, so that its origin is checked.
    routes = [
        _route("GET", "/games", api.games),
        _route("GET", "/matches", api.list_matches),
        _route("POST", "/matches", api.open_match),
        _route("GET", "/matches/{id}", api.show_match),
        _route("DELETE", "/matches/{id}", api.close_match),
        _route("POST", "/matches/{id}/act", api.act),
        _route("POST", "/matches/{id}/advance", api.advance),
        _route("POST", "/matches/{id}/hint", api.hint),
        _route("POST", "/matches/{id}/undo", api.undo),
        _route("POST", "/matches/{id}/record", api.record),
        _route("POST", "/position", api.position),
        _route("POST", "/advice", api.advice),
        _route("POST", "/reviews", api.open_review),
        _route("GET", "/reviews/{id}", api.show_review),
        _route("GET", "/reviews/{id}/frames", api.frames),
        _route("POST", "/reviews/{id}/judge", api.judge),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    middleware = [
        Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
        Middleware(BaseHTTPMiddleware, dispatch=_same_origin),
    ]
    return Starlette(routes=routes, middleware=middleware)
