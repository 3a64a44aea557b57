// Shows a game to a player or a watcher: the board with all around it, or the link to share.

import { Board } from "./board.js";
import { $, games, recall, remember, showOnly, words, write } from "./browser.js";
import { explain, root } from "./server.js";

const LONG_HEADLINE = 22;

export class GameView {
  constructor(feed) {
    this.feed = feed;
    this.board = new Board($("board"), (move) => this.play(move), () => this.draw());
    $("play").onclick = () => this.play(this.board.aim.name);
    $("rematch").onclick = () => this.act("rematch");
    $("explain").onclick = () => $("help").showModal();
    $("resign").onclick = () => {
      const question = this.scene.may_call_off ? "page.confirm_end" : "online.confirm_resign";
      this.confirm(question, "keys.resign");
    };
    $("call-off").onclick = () => this.act("call-off");
    $("withdraw").onclick = () => this.confirm("online.withdraw", "page.withdraw");
    $("give-up").onclick = () => this.act("resign");
    $("reinvite").onclick = () => this.inviteAgain();
    $("stop-sharing").onclick = () => this.update({ isSharing: false });
    $("copy").onclick = copyLink;
    $("status").onanimationend = () => $("status").classList.remove("nudged");
    document.addEventListener("visibilitychange", () => this.confirmEnding());
  }

  /** Show a new scene. `whyWatching` is for a visitor who expected to play. */
  show(scene, whyWatching) {
    if (scene.mine && scene.is_over && !scene.joined) return location.replace(root); // Withdrawn.
    if (scene.ply !== this.scene?.ply || !scene.my_turn) this.board.aim = this.board.sent = null;
    // The question was about a game that has changed since.
    const isCallOffGone = !$("call-off").hidden && !scene.may_call_off;
    if (scene.is_over || scene.joined !== this.scene?.joined || isCallOffGone) $("confirm").close();
    const hasOffered = scene.mine && scene.is_over && !scene.may_offer_rematch;
    if (hasOffered) remember("rematch offered", this.feed.gameId);
    const isSharing = this.isSharing && scene.may_invite_again;
    this.board.show(scene.board, scene.mine);
    this.update({ scene, whyWatching, isSharing, loss: "", isGone: false, problem: "" });
    this.confirmEnding();
  }

  /** Say why no scenes arrive. A game that `isGone` cannot be resigned, so a new one is offered. */
  showLoss(loss, isGone) {
    this.update({ loss, isGone, problem: loss === this.loss ? this.problem : "" });
  }

  update(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  draw() {
    const { mine, invitation, joined } = this.scene;
    const hasLink = mine && invitation && !this.isGone;
    if (hasLink && (this.isSharing || !joined)) this.drawLink();
    else this.drawTable();
  }

  drawTable() {
    const { scene, board, loss } = this;
    const isArriving = $("table").hidden;
    const connected = words[scene.mine ? "online.connected" : "online.watching"];
    const usual = this.whyWatching || scene.notice || scene.advice;
    const isDropped = scene.may_offer_rematch && recall("rematch offered") === this.feed.gameId;
    const notice = isDropped ? `${words["online.offer_dropped"]} ${usual}` : usual;
    showOnly("table");
    write($("title"), scene.title);
    write($("rules"), scene.rules);
    write($("draws"), scene.draws);
    write($("connection"), loss ? words["online.offline"] : connected);
    write($("spoken"), scene.last_move);
    write($("headline"), board.sent ? words["page.sending"] : scene.headline);
    write($("notice"), this.problem || loss || board.aim?.sends || notice);
    for (const { mark, name, state, wins, is_active } of scene.players) {
      const card = $("score").querySelector(`[data-mark="${mark}"]`);
      write(card.querySelector(".name"), name);
      write(card.querySelector("small"), loss && mark !== scene.mine ? "" : state);
      write(card.querySelector(".wins"), String(wins));
      card.classList.toggle("active", is_active);
    }
    // On two lines, a long name would make the board change its size at every turn.
    $("headline").classList.toggle("long", $("headline").textContent.length > LONG_HEADLINE);
    $("table").classList.toggle("lost", Boolean(loss));
    $("table").classList.toggle("won", scene.i_won);
    $("status").dataset.mark = scene.my_turn || scene.i_won ? scene.mine : "";
    $("help").dataset.style = scene.board.style;

    // These three share one place, and Resign never takes it.
    const offers = [
      ["play", board.aim],
      ["rematch", scene.may_offer_rematch],
      ["reinvite", scene.may_invite_again],
    ];
    const first = offers.find(([, isOffered]) => isOffered && !loss)?.[0];
    for (const [id] of offers) $(id).hidden = id !== first;
    write($("resign"), words[scene.may_call_off ? "page.end_game" : "keys.resign"]);
    $("resign").hidden = !scene.mine || scene.is_over || this.isGone;
    $("new-game").hidden = !games.length || !$("resign").hidden;
    board.drawPieces();
    if (isArriving) this.welcome();
  }

  /** Small boards need more explaining than a sentence, so a new player gets their rules once. */
  welcome() {
    $("board").focus({ preventScroll: true });
    if (this.scene.mine && this.scene.board.style === "nested" && !recall("rules seen")) {
      remember("rules seen", "yes");
      $("help").showModal();
    }
  }

  drawLink() {
    const link = `${root}#${recall(`invite ${this.feed.gameId}`)}`;
    const isPrivate = /^(localhost|127\.[\d.]+|\[::1\])$/.test(root.hostname);
    const waiting = words["online.waiting"] + (isPrivate ? ` ${words["online.invite_alone"]}` : "");
    showOnly("share");
    write($("share-title"), this.scene.invitation);
    write($("share-notice"), this.problem || this.loss || waiting);
    write($("address"), link);
    write($("copy"), words["page.copy"]);
    $("withdraw").hidden = this.scene.joined;
    $("stop-sharing").hidden = !this.scene.joined;
    if (!this.loss && $("code").dataset.link !== link) this.drawCode(link);
  }

  async drawCode(link) {
    delete $("code").dataset.link; // This hides the code of an earlier link.
    const rows = await this.feed.send("code", { link }).catch(() => null);
    if (!rows) return; // The link is there to copy, and the next scene tries again.
    const dots = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    $("code").setAttribute("viewBox", `0 0 ${rows.length} ${rows.length}`);
    $("code").firstChild.setAttribute("d", dots.join(""));
    $("code").dataset.link = link;
  }

  /** A link that has been sent and can still be used is shown again, and not replaced. */
  async inviteAgain() {
    const key = `invite ${this.feed.gameId}`;
    if (!this.scene.invitation || !recall(key)) {
      remember(key, ""); // If the answer is lost, the last invite is dead all the same.
      const game = await this.act("invite");
      if (!game) return;
      remember(key, game.invite);
    }
    this.update({ isSharing: true });
  }

  /** A tap that cannot be played draws the eye to the words that say why. */
  async play(move) {
    if (!move || this.loss) return $("status").classList.add("nudged");
    const { board } = this;
    [board.aim, board.sent] = [null, move];
    this.update({ problem: "" });
    const ply = this.scene.ply + 1;
    if (!(await this.act("moves", { move, ply })) && board.sent === move) {
      board.sent = null;
      this.draw();
    }
  }

  /** Send a request and return its answer. The feed brings the outcome, so only failure shows. */
  act(what, body) {
    return this.feed.send(what, body).catch((error) => {
      this.update({ problem: explain(error, words["error.not_connected"]) });
    });
  }

  confirm(question, answer) {
    write($("question"), words[question]);
    write($("give-up"), words[answer]);
    $("call-off").hidden = !this.scene.may_call_off;
    $("confirm").showModal();
  }

  /** Tell an app that hosts that the result has been on this screen. */
  confirmEnding() {
    if (this.scene?.must_confirm_ending && !document.hidden) this.act("seen");
  }
}

/** `navigator.clipboard` is missing over plain HTTP. If this fails too, the link is selected. */
function copyLink() {
  getSelection().selectAllChildren($("address"));
  if (document.execCommand("copy")) write($("copy"), words["page.copied"]);
}
