"""The yardstick: a bare FastAPI WebSocket echo, on the server's own loop and socket library."""

import asyncio
import json

import uvicorn
from fastapi import FastAPI, WebSocket

from battleship_server.net.listen import listen

app = FastAPI()


@app.websocket("/ws")
async def repeat(socket: WebSocket) -> None:
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


if __name__ == "__main__":
    sockets = listen("127.0.0.1", 0)
    config = uvicorn.Config(
        app, ws="websockets-sansio", ws_per_message_deflate=False, log_level="warning"
    )
    print(json.dumps({"address": f"127.0.0.1:{sockets[0].getsockname()[1]}"}), flush=True)
    asyncio.run(uvicorn.Server(config).serve(sockets))
