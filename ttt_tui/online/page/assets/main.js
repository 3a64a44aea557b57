// Finds the game that the link names, takes or resumes a seat, and shows what the server sends.

import { Board, newMark } from "./board.js";
import { ask, Feed, Refusal, root } from "./server.js";

const RETRY_MS = 2000;

const $ = (id) => document.getElementById(id);
const words = JSON.parse($("words").textContent);
const invite = location.hash.slice(1).toLowerCase();
const board = new Board($("board"), play);

let feed, scene, seatKey;
let connected = false;
let moving = false;

// A browser that refuses storage can still play, but not come back.
function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
}

/** Writing the same text again would have a screen reader say it again. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function wordsFor(error, otherwise) {
  return error instanceof Refusal ? error.message : otherwise;
}

async function arrive() {
  const gameId = location.pathname.match(/\/games\/([^/]+)$/)?.[1];
  if (!gameId && !invite) return write($("greeting"), words["page.no_link"]);
  try {
    const game = await (gameId ? ask(`games/${gameId}`) : ask("invitation", { invite }));
    seatKey = `ttt seat ${game.series}`;
    feed = new Feed(game.id, recall(seatKey), show, showLoss);
  } catch (error) {
    showLoss(error);
    setTimeout(arrive, RETRY_MS);
  }
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The token is kept before it is sent, so a lost answer does not lose the seat. */
async function join(event) {
  event.preventDefault();
  const [name, token] = [$("name").value, ownToken() ?? newToken()];
  feed.token = token;
  remember(seatKey, token);
  remember("ttt name", name);
  try {
    await ask(`games/${feed.gameId}/join`, { invite, name, token });
  } catch (error) {
    write($("refusal"), wordsFor(error, words["page.unreachable"]));
  }
}

/** Another tab may have joined since this one opened. */
function ownToken() {
  return recall(seatKey) ?? feed.token;
}

/** A tap that cannot be played draws the eye to the words that say why. */
async function play(move) {
  if (moving) return;
  if (!move) return $("status").classList.add("nudged");
  moving = true;
  await act("moves", { move, ply: scene.ply + 1 });
  moving = false;
}

/** The feed brings the outcome, so only a refusal needs showing here. */
async function act(what, body = {}) {
  try {
    await ask(`games/${feed.gameId}/${what}`, body, feed.token);
  } catch (error) {
    write($("notice"), wordsFor(error, words["error.not_connected"]));
  }
}

function show(latest) {
  if (scene?.invitation && !latest.invitation && !latest.mine && ownToken()) {
    // The free seat has been taken. Only a new socket can say whether by this browser.
    [scene, feed.token] = [latest, ownToken()];
    return feed.connect();
  }
  if (!connected) write($("refusal"), "");
  if (latest.ply !== scene?.ply) moving = false;
  [scene, connected] = [latest, true];
  document.title = scene.my_turn ? `${scene.headline} · ${scene.title}` : scene.title;
  if (invite && scene.invitation && !scene.mine) showInvitation();
  else showTable();
}

function showInvitation() {
  write($("greeting"), scene.invitation);
  write($("welcome"), scene.rules);
  $("join").hidden = false;
}

function showTable() {
  const arriving = $("table").hidden;
  [$("door").hidden, $("table").hidden] = [true, false];
  const shutOut = invite && !scene.mine && !scene.is_over;
  write($("title"), scene.title);
  write($("rules"), scene.rules);
  write($("link"), words[scene.mine ? "online.connected" : "online.watching"]);
  write($("headline"), scene.headline);
  write($("spoken"), scene.last_move);
  write($("advice"), scene.advice);
  write($("notice"), shutOut ? words["page.invite_used"] : scene.notice);
  write($("draws"), scene.draws);
  for (const { mark, name, wins, is_active } of scene.contenders) {
    const card = $("score").querySelector(`[data-mark="${mark}"]`);
    write(card.querySelector(".name"), name);
    write(card.querySelector(".wins"), String(wins));
    card.classList.toggle("active", is_active);
  }
  $("table").classList.remove("lost");
  $("table").classList.toggle("won", scene.i_won);
  $("status").dataset.mark = scene.my_turn || scene.i_won ? scene.mine : "";
  $("resign").hidden = !scene.mine || scene.is_over;
  $("rematch").hidden = !scene.may_offer_rematch;
  if (scene.is_over) $("confirm").close();
  board.show(scene.board, scene.mine);
  if (arriving) $("board").focus({ preventScroll: true });
  if (scene.mine) leaveInviteBehind();
  sendReceipt();
}

/** From now on the address is one to share: it lets others watch. */
function leaveInviteBehind() {
  const address = new URL(`games/${feed.gameId}`, root).href;
  if (location.href !== address) history.replaceState(null, "", address);
}

function sendReceipt() {
  if (scene?.owes_receipt && !document.hidden) act("seen");
}

function showLoss(error) {
  connected = false;
  if ($("table").hidden) {
    return write($(scene ? "refusal" : "greeting"), wordsFor(error, words["page.unreachable"]));
  }
  $("table").classList.add("lost");
  $("rematch").hidden = true;
  write($("link"), words["online.offline"]);
  write($("notice"), wordsFor(error, scene.disconnection));
}

document.documentElement.lang = words["page.language"];
for (const each of document.querySelectorAll("[data-word]")) write(each, words[each.dataset.word]);
for (const each of document.querySelectorAll("[data-mark]")) each.prepend(newMark());
for (const each of document.querySelectorAll(".dismiss")) {
  each.addEventListener("click", () => each.closest("dialog").close());
}
$("icon").href = new URL("page/icon.svg", root); // The page's own address may change.
$("score").setAttribute("aria-label", words["page.score"]);
$("name").value = recall("ttt name") ?? "";
$("status").onanimationend = () => $("status").classList.remove("nudged");
$("join").onsubmit = join;
$("resign").onclick = () => $("confirm").showModal();
$("explain").onclick = () => $("help").showModal();
$("give-up").onclick = () => act("resign");
$("rematch").onclick = () => act("rematch");
document.addEventListener("visibilitychange", sendReceipt);
addEventListener("hashchange", () => location.reload()); // A new invitation from the same server.
write($("greeting"), words["online.connecting"]);
arrive();
