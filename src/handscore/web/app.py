"""The server's routes: the API, its description and the page."""

from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable, Collection
from contextlib import aclosing
from functools import partial
from importlib.resources import files

from fastapi import FastAPI, Request
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response, StreamingResponse

from handscore.errors import InputError
from handscore.web.description import LINES, openapi
from handscore.web.guards import Guard
from handscore.web.limits import SHORT_BODY, Limits
from handscore.web.questions import Question
from handscore.web.refusals import RefusalError, answered, fault_in, refused
from handscore.web.routes import HEALTH, ROUTES
from handscore.web.uploads import ReviewQuestion
from handscore.web.work import Job, Workers

USUAL_LIMITS = Limits()
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "txt": "text/plain",
}

Endpoint = Callable[[Request], Awaitable[Response]]


def make_app(
    *, names: Collection[str] = (), is_open: bool = False, limits: Limits = USUAL_LIMITS
) -> FastAPI:
    """`names` are host names to answer to besides loopback's, and `is_open` adds any address."""
    # FastAPI's own pages of documentation load their scripts from the network.
    app = FastAPI(docs_url=None, redoc_url=None)
    app.state.workers = workers = Workers(limits)
    app.openapi = partial(openapi, limits)  # type: ignore[method-assign]
    for path, model in ROUTES.items():
        app.add_route(path, _endpoint(model, workers), methods=["POST"])
    app.add_route(HEALTH, _health)
    for path, (content, media_type) in _page_files().items():
        app.add_route(path, _sending(content, media_type))
    app.add_exception_handler(HTTPException, _no_such_route)
    app.add_middleware(Guard, names=names, is_open=is_open)
    return app


async def _health(request: Request) -> Response:
    return Response(status_code=204)


def _no_such_route(request: Request, error: Exception) -> Response:
    status = getattr(error, "status_code", 404)
    advice = "The API takes POST, and /openapi.json lists its routes."
    response = refused(RefusalError(status, f"{getattr(error, 'detail', '')}. {advice}"))
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _page_files() -> dict[str, tuple[bytes, str]]:
    """They are read once, so no request ever names a file."""
    found, waiting = {}, [("/", files("handscore.web") / "page")]
    for folder, place in waiting:
        for each in place.iterdir():
            if each.is_dir():
                waiting.append((f"{folder}{each.name}/", each))
            elif media_type := MEDIA_TYPES.get(each.name.rpartition(".")[2]):
                found[folder + each.name.removesuffix("index.html")] = each.read_bytes(), media_type
    return found


def _sending(content: bytes, media_type: str) -> Endpoint:
    async def send(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return send


def _endpoint(model: type[Question], workers: Workers) -> Endpoint:
    is_upload = model is ReviewQuestion
    most = workers.limits.upload if is_upload else workers.limits.body

    async def answer(request: Request) -> Response:
        try:
            body = await workers.receive(request.stream(), most)
            _check_values(body, workers.limits.values)
            question = _read(model, body)
            if question.is_quick and len(body) <= SHORT_BODY:
                return answered(question.answer(_no_progress))
            return await _await(workers.start(question, len(body), is_upload=is_upload), request)
        except InputError as error:
            return refused(error)
        except ClientDisconnect:
            return Response(status_code=400)

    return answer


def _no_progress(fraction: float) -> None:
    pass


def _check_values(body: bytes, most: int) -> None:
    """Before they are read, since millions would take seconds, and gigabytes."""
    if len(body) <= most:
        return
    plain = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    between_strings = b"".join(plain.split(b'"', 4 * most)[::2])  # A value may have a key.
    if sum(map(between_strings.count, (b",", b"[", b"{"))) > most:
        raise RefusalError(413, f"The body has more than the limit of {most:,} values.")


def _read(model: type[Question], body: bytes) -> Question:
    try:
        return model.model_validate_json(body.removeprefix(BOM_UTF8) or b"{}")
    except ValidationError as error:
        raise fault_in(error, model.model_fields) from None


async def _await(job: Job, request: Request) -> Response:
    if LINES in request.headers.get("accept", ""):
        return StreamingResponse(job.lines(), media_type=LINES)
    async with aclosing(job.states()) as states:
        async for _ in states:
            if await request.is_disconnected():
                raise ClientDisconnect
    found = job.outcome()
    return refused(found) if isinstance(found, InputError) else answered(found)
