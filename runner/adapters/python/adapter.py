"""A starter adapter for anp-conform, with the `canonicalization` capability alone.

Copy it, point `canonical` and `parse` at your implementation, and add to METHODS.
docs/reference/harness.md has the protocol, and docs/reference/encodings.md the rules for JSON.
"""

import base64
import hashlib
import json
import math
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any

Message = dict[str, Any]

MAX_DEPTH = 64
HASHES = {
    "anp-suite-2": ("sha3-384", hashlib.sha3_384),
    "x-ml-dsa-87": ("sha384", hashlib.sha384),
    "x-slh-dsa-shake-128f": ("sha3-384", hashlib.sha3_384),
}


class BadParams(Exception):
    """The request is at fault. A fault in the input under test is a ValueError."""


def unique_members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("duplicate name")
    return members


def parse(data: bytes) -> object:
    # Given bytes, json.loads would skip a byte order mark and guess at UTF-16.
    return json.loads(data.decode(), parse_int=float, object_pairs_hook=unique_members)


def number(value: float) -> str:
    """Lay out repr's shortest digits as ECMAScript does."""
    if not math.isfinite(value):  # json.loads takes NaN, Infinity and 1e999.
        raise ValueError("not a finite number")
    if value == 0:
        return "0"
    digits = Decimal(repr(value)).normalize()
    return format(digits, "f" if 1e-6 <= abs(value) < 1e21 else "e")


def canonical(value: object, depth: int = 0) -> bytes:
    """Write RFC 8785's form (§6.3). Encoding a lone surrogate raises a ValueError."""
    if isinstance(value, float):
        return number(value).encode()
    if not isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False).encode()
    if depth == MAX_DEPTH:
        raise RecursionError(f"nested deeper than {MAX_DEPTH}")
    if isinstance(value, list):
        return b"[%b]" % b",".join(canonical(item, depth + 1) for item in value)
    names = sorted(value, key=lambda name: name.encode("utf-16-be"))
    members = (canonical(n) + b":" + canonical(value[n], depth + 1) for n in names)
    return b"{%b}" % b",".join(members)


def input_bytes(params: Message) -> bytes:
    given: Any = params.get("input")
    try:
        match given:
            case {"text": str(text)} if "base64" not in given:
                return text.encode()
            case {"base64": str(encoded)} if "text" not in given:
                return base64.b64decode(encoded, validate=True)
    except ValueError as error:
        raise BadParams(f"input: {error}") from error
    raise BadParams("input must hold either text or base64")


def hello(params: Message) -> Message:
    if params.get("harness") != 1:
        raise BadParams("only version 1 of the harness is supported")
    return {
        "harness": 1,
        "implementation": {"name": "anp-python-starter", "version": "0.1.0"},
        "capabilities": ["canonicalization"],
        "suites": list(HASHES),
    }


def canonicalize(params: Message) -> Message:
    form = canonical(parse(input_bytes(params)))
    return {"verdict": "accept", "canonical": form.decode()}


def digest(params: Message) -> Message:
    data, suite = input_bytes(params), params.get("suite")
    if not isinstance(suite, str):
        raise BadParams("suite must be a string")
    if suite not in HASHES:
        raise ValueError("unsupported suite")
    tag, hasher = HASHES[suite]
    value = hasher(canonical(parse(data))).hexdigest()
    return {"verdict": "accept", "digest": f"{tag}:{value}"}


METHODS: dict[str, Callable[[Message], Message]] = {
    "hello": hello,
    "canonicalize": canonicalize,
    "digest": digest,
}


def failure(code: int, message: str) -> Message:
    return {"error": {"code": code, "message": message}}


def call(method: str, params: object) -> Message:
    if method not in METHODS:
        return failure(-32601, "unknown method")
    if not isinstance(params, dict):
        return failure(-32602, "params must be an object")
    try:
        return {"result": METHODS[method](params)}
    except BadParams as error:
        return failure(-32602, str(error))
    except RecursionError:  # From `canonical`, or from json.loads far past the limit.
        return {"result": {"verdict": "reject", "reason": "limit/depth"}}
    except ValueError as error:
        return {"result": {"verdict": "reject", "detail": str(error)}}


def respond(line: bytes) -> Message | None:
    try:
        request = json.loads(line.decode())
    except (ValueError, RecursionError):
        return {"id": None, **failure(-32700, "not JSON")}
    if not isinstance(request, dict):
        return {"id": None, **failure(-32600, "not a request; a batch is not served")}
    request_id, params = request.get("id"), request.get("params", {})
    if isinstance(request_id, bool | list | dict):
        return {"id": None, **failure(-32600, "an id is a string, a number or null")}
    match request, params:
        case {"jsonrpc": "2.0", "method": str(method)}, dict() | list():
            # A notification has no id, and gets no answer.
            return (
                {"id": request_id, **call(method, params)} if "id" in request else None
            )
    return {"id": request_id, **failure(-32600, "not a request")}


def serve() -> None:
    # Bytes in and ASCII out, so that the locale plays no part.
    for line in sys.stdin.buffer:
        if line.strip() and (response := respond(line)):
            print(json.dumps({"jsonrpc": "2.0", **response}), flush=True)


if __name__ == "__main__":
    serve()
