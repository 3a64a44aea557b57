"""The least that FastAPI can do: one POST route. It prints its address, as `ttt serve` does."""

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

from ttt_tui.online.client.links import server_url
from ttt_tui.online.listening import listen

app = FastAPI()


class Move(BaseModel):
    move: str
    ply: int


@app.post("/games/{id}/moves", status_code=201)
async def play(id: str, move: Move) -> Move:
    return move


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(server_url(*listener.getsockname()), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False)).run([listener])
