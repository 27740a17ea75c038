"""The API in OpenAPI's terms."""

from typing import Any, get_args

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from handscore import __version__
from handscore.web.limits import Limits
from handscore.web.questions import Question
from handscore.web.refusals import Fault
from handscore.web.routes import HEALTH, ROUTES

LINES = "application/x-ndjson"
_REFERENCE = "#/components/schemas/{model}"
_FAULTS = {
    "400": "The body is not a JSON object.",
    "403": "The request names another host, or comes from another site.",
    "413": "The body is too large.",
    "422": "The question is wrong, or takes too long.",
    "429": "Too many questions are waiting.",
    "503": "The server is stopping.",
}


class Line(BaseModel):
    """Each line has `progress` and `compiling`, until the last has `result` or `error`."""

    progress: float = Field(0, description="From 0 to 1.")
    compiling: bool = False
    result: dict[str, Any] | None = None
    error: Fault | None = None


def openapi(limits: Limits) -> dict[str, Any]:
    shapes = (shape for question in ROUTES.values() for shape in _shapes(question))
    models: list[type[BaseModel]] = [*ROUTES.values(), *shapes, Fault, Line]
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=_REFERENCE)
    about = (
        "Each route takes the library's arguments as a JSON object, and gives its result's "
        "to_dict(), which is what the command's --json writes. With an Accept of "
        f"{LINES}, a question that may be long answers in lines, and others in plain JSON. A body "
        f"may have {limits.values:,} values and {limits.body:,} bytes, or {limits.upload:,} bytes "
        f"for a review, and work stops after {limits.seconds:g} seconds."
    )
    paths = {path: {"post": _operation(path, model)} for path, model in ROUTES.items()}
    health = {"operationId": "health", "responses": {"204": {"description": "The server is up."}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "handscore", "version": __version__, "description": about},
        "paths": paths | {HEALTH: {"get": health}},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(path: str, model: type[Question]) -> dict[str, Any]:
    body = {"schema": _schema(model), "example": model.example}
    result = {
        "application/json": {"schema": _schema(*_shapes(model))},
        LINES: {"schema": _schema(Line)},
    }
    faults = {
        status: {"description": cause, "content": {"application/json": {"schema": _schema(Fault)}}}
        for status, cause in _FAULTS.items()
    }
    return {
        "operationId": path.removeprefix("/api/").replace("/", "_"),
        "summary": model.__doc__,
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {"200": {"description": "The answer.", "content": result}, **faults},
    }


def _shapes(question: type[Question]) -> tuple[type[BaseModel], ...]:
    return get_args(question.shape) or (question.shape,)


def _schema(*models: type) -> dict[str, Any]:
    choices = [{"$ref": _REFERENCE.format(model=model.__name__)} for model in models]
    return {"oneOf": choices} if choices[1:] else choices[0]
