"""Answers and refusals as responses. Every refusal has the keys of `InputError.to_dict`."""

import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError
from starlette.responses import Response

from handscore.errors import InputError
from handscore.wording import did_you_mean, quote

BAD_INPUT = 422


class Fault(BaseModel):
    """Why a request was refused."""

    message: str
    where: dict[str, int | str] = Field(description="Such as `player` and `card`, from 1.")
    option: str | None = Field(description="The field that holds the fault, or would mend it.")


class RefusalError(InputError):
    """A fault of the request as a whole, with its own status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def as_json(data: object) -> bytes:
    return json.dumps(data, allow_nan=False, separators=(",", ":")).encode()


def answered(data: object, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


def refused(error: InputError) -> Response:
    return answered(error.to_dict(), getattr(error, "status", BAD_INPUT))


def fault_in(error: ValidationError, fields: Any) -> InputError:
    """The first fault that the model found, in our own form."""
    first = error.errors(include_url=False, include_context=False)[0]
    if not first["loc"]:
        return RefusalError(400, f"The body must be a JSON object. {first['msg']}.")
    name, *inner = first["loc"]
    known = ", ".join(fields) or "none"
    if first["type"] == "extra_forbidden" and not inner:
        guess = did_you_mean(str(name)[:100], fields)
        return InputError(f"There is no field {quote(name)}. {guess}The fields: {known}.")
    if first["type"] == "missing" and not inner:
        return InputError(f"The field {name} is missing.", option=str(name))
    where = {}
    if name in ("hands", "players", "contributions") and inner and isinstance(inner[0], int):
        where["player"] = inner[0] + 1
    message = f"{name} cannot have {quote(first['input'])}. {first['msg']}."
    return InputError(message, where=where, option=str(name))
