// Reads the link, and leads to the front page, to an invitation or to the game.

import {
  $, fromTemplate, games, ignoreStrayTaps, recall, remember, showOnly, words, write,
} from "./browser.js";
import { GameView } from "./game.js";
import { ask, explain, Feed, root } from "./server.js";

const RETRY_MS = 2000;

/** Find the parts of a link, even with a full stop after it or with %23 for its #. */
function readLink() {
  const link = (location.pathname.slice(root.pathname.length) + location.hash).toLowerCase();
  const invite = link.match(/(?:#|%23)([0-9a-f]{24})/)?.[1];
  // The server forgets an invite once there is a newer one, but whoever used it knows its game.
  const gameId = link.match(/^games\/([0-9a-f-]{36})/)?.[1] ?? recall(`game of ${invite}`);
  return { isBare: !link, gameId, invite };
}

async function arrive() {
  const { isBare, gameId, invite } = readLink();
  if (isBare && games.length) return showFrontPage();
  if (!gameId && !invite) return showDeadEnd(words["page.no_link"]);
  try {
    follow(await (gameId ? ask(`games/${gameId}`) : ask("invitation", { invite })), invite);
  } catch (error) {
    if (error.reason === "no_such_game") showDeadEnd(words["page.unknown_link"]);
    else write($("refusal"), explain(error, words["page.unreachable"]));
    setTimeout(arrive, RETRY_MS); // Even a game that is gone may be back, on the right file.
  }
}

/** Show the first sheet. With `submit` and its `label`, it has a form. */
function showEntry({ heading, text, label, submit, asksName = true }) {
  showOnly("entry");
  write($("greeting"), heading);
  write($("welcome"), text);
  write($("refusal"), "");
  write($("submit"), label ?? "");
  $("games").hidden = $("resume").hidden = $("start-over").hidden = true;
  $("form").hidden = !submit;
  $("naming").hidden = !asksName;
  $("form").onsubmit = async (event) => {
    event.preventDefault();
    $("submit").disabled = true;
    remember("name", $("name").value);
    await submit($("name").value).catch((error) => {
      write($("refusal"), explain(error, words["error.not_connected"]));
    });
    $("submit").disabled = false;
  };
}

function showDeadEnd(text) {
  showEntry({ heading: words["page.dead_link"], text });
  $("start-over").hidden = !games.length;
}

function showFrontPage() {
  let chosen = games.find((game) => game.key === recall("game")) ?? games[0];
  const [heading, label] = [words["online.welcome"], words["page.start"]];
  showEntry({ heading, text: chosen.rules, label, submit: (name) => start(chosen, name) });
  for (const game of games) {
    const card = $("games").appendChild(fromTemplate(".game"));
    card.append(fromTemplate(`.of-${game.style}`), game.title);
    card.control.checked = game === chosen;
    card.classList.toggle("chosen", game === chosen);
    card.onchange = () => {
      chosen = game;
      write($("welcome"), game.rules);
      for (const each of $("games").children) each.classList.toggle("chosen", each === card);
    };
  }
  $("games").hidden = false;
  $("entry").classList.add("front");
  offerLastGame();
}

/** Whoever closes the page and scans the server's code again can still find their game. */
async function offerLastGame() {
  const id = recall("last game");
  const game = id && (await ask(`games/${id}`).catch(() => null));
  if (!game || game.winner || game.called_off || $("games").hidden) return;
  const { title } = games.find(({ key }) => key === game.game);
  write($("resume"), `${words["page.resume"]} · ${title}`);
  Object.assign($("resume"), { href: new URL(`games/${id}`, root), hidden: false });
}

async function start({ key }, name) {
  const game = await ask(`games/${key}`, { name });
  remember("game", key);
  remember(`seat ${game.series}`, game.token);
  remember(`invite ${game.id}`, game.invite);
  history.pushState(null, "", new URL(`games/${game.id}`, root));
  showEntry({ heading: words["online.connecting"], text: "" });
  follow(game);
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Show a game from now on. A visitor's token has no seat until they join with it. */
function follow(game, invite) {
  const seatKey = `seat ${game.series}`;
  const feed = new Feed(game.id, recall(seatKey) ?? newToken(), show, showLoss);
  const view = new GameView(feed);
  let scene;

  /** The token is kept before it is sent, so a lost answer does not lose the seat. */
  function join(name) {
    remember(seatKey, feed.token);
    remember(`game of ${invite}`, feed.gameId);
    return feed.send("join", { invite, name, token: feed.token });
  }

  function show(latest) {
    scene = latest;
    const calls = scene.joined && (scene.my_turn || scene.is_over); // Even from another tab.
    document.title = calls ? `${scene.headline} · ${scene.title}` : scene.title;
    if (scene.mine) {
      // From now on the address is one to share: it lets others watch.
      invite = null;
      remember("last game", feed.gameId);
      const address = new URL(`games/${feed.gameId}`, root).href;
      if (location.href !== address) history.replaceState(null, "", address);
      view.show(scene);
    } else if (invite && scene.invitation) {
      const [heading, label] = [scene.invitation, words["page.join"]];
      showEntry({ heading, text: scene.rules, label, submit: join, asksName: !scene.joined });
    } else if (!scene.joined && scene.is_over) {
      showDeadEnd(scene.dead_invite);
    } else {
      const lostSeat = recall(seatKey) && scene.joined && words["error.seat_lost"];
      view.show(scene, invite ? scene.dead_invite : lostSeat);
    }
  }

  function showLoss(error) {
    const isGone = error?.reason === "no_such_game";
    const usual = scene?.disconnection ?? words["page.unreachable"];
    const text = isGone ? words["online.game_gone"] : explain(error, usual);
    if ($("entry").hidden) view.showLoss(text, isGone);
    else if (!scene?.is_over || scene.joined) write($("refusal"), text);
  }

  addEventListener("pagehide", () => scene?.mine && feed.send("leave").catch(() => {}));
  // Another tab has joined, and its token is the one that has the seat.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === `ttt ${seatKey}` && newValue !== feed.token) location.reload();
  });
}

document.documentElement.lang = words["page.language"];
for (const each of document.querySelectorAll("[data-word]")) write(each, words[each.dataset.word]);
for (const each of document.querySelectorAll("[data-mark]")) each.prepend(fromTemplate(".mark"));
for (const each of document.querySelectorAll(".home")) each.href = root;
for (const each of document.querySelectorAll(".dismiss")) {
  each.addEventListener("click", () => each.closest("dialog").close());
}
$("icon").href = new URL("page/icon.svg", root); // The page's own address may change.
$("score").setAttribute("aria-label", words["page.score"]);
$("name").value = recall("name") ?? "";
addEventListener("popstate", () => location.reload()); // Back, or a new link to the same server.
ignoreStrayTaps();
arrive();
