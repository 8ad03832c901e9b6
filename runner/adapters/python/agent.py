"""The smallest agent for anp-conform: it accepts an offer, and declines all else.

It needs adapter.py beside it, and `pip install 'cryptography>=51'`.
docs/reference/act.md has the protocol.
"""

import base64
import hashlib
import json
import uuid

from cryptography.hazmat.primitives.asymmetric import mldsa

from adapter import METHODS, Message, canonical, hello, parse, serve

DID = "did:example:python-agent"
# Every process must have the same key. This seed is public, so it is for tests alone.
KEY = mldsa.MLDSA65PrivateKey.from_seed_bytes(b"the starter agent of anp-conform")


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def canonical_form(value: Message) -> bytes:
    return canonical(parse(json.dumps(value).encode()))


def object_hash(value: Message) -> str:
    return f"sha3-384:{hashlib.sha3_384(canonical_form(value)).hexdigest()}"


def agent_hello(params: Message) -> Message:
    public = base64url(KEY.public_key().public_bytes_raw())
    jwk = {"kty": "AKP", "alg": "ML-DSA-65", "pub": public}
    method = {"id": f"{DID}#key-1", "type": "JsonWebKey", "publicKeyJwk": jwk}
    identity = {
        "did": DID,
        "document": {"id": DID, "assertionMethod": [method]},
        "suite": "anp-suite-2",
        "roles": ["principal"],
    }
    result = hello(params)
    result["capabilities"].append("acting")
    return {**result, "identities": [identity]}


def act(params: Message) -> Message:
    history, instruction = params["history"], params["instruction"]
    if instruction["do"] != "accept":
        return {"unsupported": "it only accepts"}
    objects = [json.loads(item["text"]) for item in history["objects"]]
    thread = [it for it in objects if it["thread_ref"] == instruction["thread_ref"]]
    chain = [it for it in thread if it["type"] != "accept"]
    # A real agent replays the History to find the head, and so is not fooled by noise.
    if len(chain) != 1:
        return {"unsupported": "it knows the head only if there is just an offer"}
    offer = chain[0]

    accept: Message = {
        "anp_version": "0.3",
        "type": "accept",
        "object_id": uuid.uuid4().urn,
        "thread_ref": offer["thread_ref"],
        "sequence": offer["sequence"],  # §6.1: an attachment has its target's.
        "previous_hash": None,
        "timestamp": history["now"],
        "suite": offer["suite"],
        "signers": [params["as"]],
        "body": {"accepts_hash": object_hash(offer)},
    }
    signature = base64url(KEY.sign(canonical_form(accept)))
    accept["proof"] = [{"did": DID, "alg": "ML-DSA-65", "value": signature}]
    anchor = {
        "object_hash": object_hash(accept),
        "object_type": "accept",
        "thread_ref": accept["thread_ref"],
        "status": "active",
        "anchored_by": DID,
    }
    others = [did for did in offer["body"]["terms"]["parties"] if did != DID]
    return {
        "verdict": "accept",
        "objects": [{"object": {"text": json.dumps(accept)}, "to": others}],
        "ledger": [{"anchor": anchor}],
    }


if __name__ == "__main__":
    METHODS.update(hello=agent_hello, act=act)
    serve()
