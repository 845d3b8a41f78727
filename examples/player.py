"""Plays one round of Linefeud over JSON, and prints who won.

With Python 3.11 or later: pip install websockets; python3 player.py ws://localhost:4410/ws/main
"""

import asyncio
import json
import sys
import time
from typing import Any

import websockets


def choose(board: dict[str, Any]) -> list[str]:
    """Shifts the piece to where it lands lowest."""
    heights = [max((y + 1 for y, row in enumerate(board["rows"]) if row[x] != "."), default=0) for x in range(10)]
    cells = board["falling"]["cells"]
    shifts = [shift for shift in range(-9, 10) if all(0 <= x + shift < 10 for x, _ in cells)]
    best = min(shifts, key=lambda shift: max(heights[x + shift] - y for x, y in cells))
    return ["left" if best < 0 else "right"] * abs(best) + ["hard_drop"]


async def play(url: str) -> None:
    async with websockets.connect(url, subprotocols=[websockets.Subprotocol("linefeud.json")]) as socket:
        await socket.send(json.dumps([{"hello": {"oldest_version": 1, "newest_version": 1, "rules_revision": 0}}]))
        await socket.send(json.dumps([{"join": {"name": "python", "role": "bot"}}]))
        latest: dict[str, Any] = {}  # The last message of each name.
        while "outcome" not in latest or "own_board" not in latest:
            # Reading for 0.2 s between packets sets the pace, and is often enough for the heartbeat.
            deadline = time.monotonic() + 0.2
            while (left := deadline - time.monotonic()) > 0 and "goodbye" not in latest:
                try:
                    packet = json.loads(await asyncio.wait_for(socket.recv(), left))
                except TimeoutError:
                    break
                for name, body in (item for message in packet for item in message.items()):
                    if name == "round":
                        latest.pop("outcome", None)
                    if name != "board" or body["player"] == latest["welcome"]["you"]:
                        latest[name] = body
            if "goodbye" in latest:
                sys.exit(latest["goodbye"]["reason"])
            if "frame" not in latest:
                continue
            reply: list[Any] = [{"identify": None}] if latest["welcome"]["identity"] is None else []
            own, board, stage = latest.get("own_board"), latest.get("board"), latest["frame"]["stage"]
            if own and board and board["falling"] and "round" in stage and stage["round"]["flow"] == "running":
                move = {"epoch": own["epoch"], "sequence": own["applied"] + 1, "piece": board["stats"]["pieces"]}
                reply.append({"actions": {**move, "actions": choose(board)}})
            await socket.send(json.dumps([*reply, {"heartbeat": {"seen": latest["frame"]["number"]}}]))
        print(*(each["name"] for each in latest["outcome"]["standings"] if each["won"]), "wins")
        await socket.send(json.dumps([{"leave": None}]))


asyncio.run(play(sys.argv[1]))
