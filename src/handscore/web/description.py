"""The API in OpenAPI's terms."""

from typing import Any

from pydantic.json_schema import models_json_schema

from handscore import __version__
from handscore.web.limits import Limits
from handscore.web.questions import Question
from handscore.web.refusals import Fault
from handscore.web.routes import ROUTES

LINES = "application/x-ndjson"
_REFERENCE = "#/components/schemas/{model}"
_FAULTS = {
    "400": "The body is not a JSON object.",
    "403": "The request names another host, or comes from another site.",
    "413": "The body is too large.",
    "422": "The question is wrong, or takes too long.",
    "429": "Too many questions are waiting.",
}


def openapi(limits: Limits) -> dict[str, Any]:
    models = [(model, "validation") for model in (*ROUTES.values(), Fault)]
    _, schemas = models_json_schema(models, ref_template=_REFERENCE)  # type: ignore[arg-type]
    about = (
        "Each route takes the library's arguments as a JSON object, and gives its result's "
        "to_dict(), which is what the command's --json writes. With an Accept of "
        f"{LINES}, a long question sends lines of its progress first. A body may have "
        f"{limits.body:,} bytes, or {limits.upload:,} for a review, and work stops after "
        f"{limits.seconds:g} seconds."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "handscore", "version": __version__, "description": about},
        "paths": {path: {"post": _operation(path, model)} for path, model in ROUTES.items()},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(path: str, model: type[Question]) -> dict[str, Any]:
    summary, _, answer = (model.__doc__ or "").partition(". ")
    body = {"schema": _schema(model), "example": model.example}
    result = {"application/json": {"schema": {"type": "object"}}, LINES: {}}
    faults = {
        status: {"description": cause, "content": {"application/json": {"schema": _schema(Fault)}}}
        for status, cause in _FAULTS.items()
    }
    return {
        "operationId": path.removeprefix("/api/").replace("/", "_"),
        "summary": summary.removesuffix("."),
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {"200": {"description": answer or "The answer.", "content": result}, **faults},
    }


def _schema(model: type) -> dict[str, str]:
    return {"$ref": _REFERENCE.format(model=model.__name__)}
