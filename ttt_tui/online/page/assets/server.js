// Talks to the server, and keeps talking through sleep, lost Wi-Fi and restarts.

export const root = new URL("..", import.meta.url);

const RETRY_MS = 1000;
const SILENCE_MS = 8000; // The server sends something every three seconds.

export class Refusal extends Error {}

/** GET, or POST a body. Throws a Refusal, with the server's sentence, or a network error. */
export async function ask(path, body, token) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE_MS);
  const response = await fetch(new URL(path, root), {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: "no-store",
    signal: patience.signal,
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.detail);
  return answer;
}

/** Passes on the scenes of a game and its rematches. `onLoss` may be given a Refusal. */
export class Feed {
  constructor(gameId, token, onScene, onLoss) {
    Object.assign(this, { gameId, token, onScene, onLoss });
    addEventListener("offline", () => this.lose());
    addEventListener("online", () => this.connect());
    // A phone that wakes may hold a socket that is dead and does not know it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() - this.heardAt > SILENCE_MS) this.connect();
    });
    this.connect();
  }

  connect() {
    this.hangUp();
    const url = new URL(`games/${this.gameId}/scenes`, root);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new WebSocket(url, this.token ? ["ttt", this.token] : ["ttt"]);
    this.socket.onmessage = ({ data }) => this.hear(data);
    this.socket.onclose = () => this.lose();
    this.expectMore();
  }

  hear(data) {
    this.expectMore();
    if (!data) return;
    const message = JSON.parse(data);
    if (message.reason) {
      this.lose(new Refusal(message.detail));
    } else if (message.next_game) {
      this.gameId = message.next_game;
      this.connect();
    } else {
      this.onScene(message);
    }
  }

  expectMore() {
    this.heardAt = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(), SILENCE_MS);
  }

  lose(error) {
    this.hangUp();
    this.timer = setTimeout(() => this.connect(), RETRY_MS);
    this.onLoss(error);
  }

  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }
}
