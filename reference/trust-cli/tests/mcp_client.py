"""Drives `agent-trust mcp` with the official Python SDK, against a real seller on loopback.

Usage: python mcp_client.py PATH_TO_AGENT_TRUST
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import CallToolResult, TextContent

CATALOGUE = Path(__file__).resolve().parent.parent / "examples" / "catalogue.json"


def run(binary: Path, folder: Path, *arguments: str) -> str:
    return subprocess.check_output([binary, *arguments], cwd=folder, text=True)


@contextmanager
def seller(binary: Path, folder: Path) -> Iterator[str]:
    """Yields the URL of a seller that opens at 6000 and goes down to 4500."""
    options = [
        "--key",
        "seller.json",
        "--database",
        "shop.db",
        "--listen",
        "127.0.0.1:0",
    ]
    command = [str(binary), "sell", str(CATALOGUE), *options]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout is not None
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def configure(folder: Path, cap: int, **settings: object) -> None:
    mandate = {
        "cap": {"amount": cap, "currency": "USD"},
        "expires": int(time.time()) + 600,
    }
    config = {"format": 1, "key": "buyer.json", "deals": "deals", "mandate": mandate}
    (folder / "mcp.json").write_text(json.dumps(config | settings))


def assert_error(result: CallToolResult, words: str) -> None:
    [content] = result.content
    assert result.is_error and isinstance(content, TextContent), result
    assert words in content.text, content.text


async def check(session: ClientSession, binary: Path, folder: Path, url: str) -> None:
    async def call(**changes: object) -> CallToolResult:
        item = {"action": "checkout", "input": {"cart": 7}}
        arguments = {"url": url, "item": item, "opening": 4000, "walk_away": 5000}
        return await session.call_tool(
            "negotiate", arguments | {"currency": "USD"} | changes
        )

    async def outcome(**changes: object) -> Any:
        result = await call(**changes)
        assert not result.is_error, result
        return result.structured_content

    [tool] = (await session.list_tools()).tools
    assert tool.name == "negotiate" and "mandate" not in tool.input_schema["properties"]

    deal = await outcome()
    assert (
        deal["status"] == "agreed"
        and deal["agreement"]["terms"]["price"]["amount"] == 5000
    )
    assert "paid 50.00 USD" in run(
        binary, folder, "pay", deal["saved_in"], "--key", "buyer.json"
    )
    assert await outcome(walk_away=4400) == {"status": "rejected"}

    configure(folder, cap=4600)
    assert (await outcome(walk_away=9000))["agreement"]["terms"]["price"][
        "amount"
    ] == 4600
    configure(folder, cap=4400)
    assert (await outcome(walk_away=9000))["status"] == "over_mandate"

    signed = set((folder / "deals").iterdir())
    assert (await outcome(opening=6000, walk_away=9000))["status"] == "over_mandate"
    assert (await outcome(currency="EUR"))["status"] == "over_mandate"
    own_mandate = {"cap": {"amount": 9000, "currency": "USD"}, "expires": 2**40}
    assert_error(await call(mandate=own_mandate), "unknown field `mandate`")
    assert_error(await call(opening=40.5), "opening")
    configure(folder, cap=9000, sites=["http://127.0.0.1:1"])
    assert_error(await call(), "not among the configured sites")
    assert set((folder / "deals").iterdir()) == signed

    configure(folder, cap=9000, ask_above=4999, sites=[url])
    price = {"amount": 5000, "currency": "USD"}
    assert await outcome() == {"status": "needs_approval", "price": price}
    assert_error(await call(ask_above=9000), "unknown field `ask_above`")
    configure(folder, cap=9000, ask_above=5000)
    assert (await outcome())["status"] == "agreed"


async def main(binary: Path, folder: Path) -> None:
    for name in ("buyer.json", "seller.json"):
        run(binary, folder, "key", "new", name)
    configure(folder, cap=9000)
    arguments = ["mcp", "--config", str(folder / "mcp.json")]
    server = StdioServerParameters(command=str(binary), args=arguments)
    with seller(binary, folder) as url:
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            await asyncio.wait_for(check(session, binary, folder, url), timeout=120)
    print(
        "negotiate: agreed, rejected, over_mandate and needs_approval all hold over MCP"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(sys.argv[1]).resolve(), Path(scratch)))
