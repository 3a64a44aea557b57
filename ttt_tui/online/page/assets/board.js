// Draws the board that a scene describes, and reports the move that the player picks:
// its name, or null if it may not be played.

import { fromTemplate } from "./browser.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FINGER_PX = 44;

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

export class Board {
  /** The square that has been tapped, and that waits for the player to confirm it. */
  aim = null;
  /** The name of the move that is on its way to the server. */
  sent = null;

  constructor(element, onMove, onAim) {
    Object.assign(this, { element, onMove, onAim, panels: [], squares: new Map(), typed: "" });
    document.addEventListener("keydown", (event) => this.onKey(event));
    element.onpointerdown = (event) => (this.isTouched = event.pointerType !== "mouse");
  }

  show(board, mine) {
    if (!this.panels.length) this.build(board);
    this.mine = this.element.dataset.mine = mine;
    board.panels.forEach((panel, index) => {
      const element = this.panels[index];
      element.setAttribute("aria-label", panel.label);
      element.dataset.mark = panel.owner ?? "";
      element.classList.toggle("closed", panel.closed);
      element.classList.toggle("in-play", panel.in_play);
      element.classList.toggle("winning", panel.squares.some((square) => square.winning));
      panel.squares.forEach((square, place) => this.squares.set(element.children[place], square));
    });
    for (const [button, square] of this.squares) {
      button.setAttribute("aria-label", square.label);
      button.setAttribute("aria-disabled", !square.playable);
      button.classList.toggle("last", square.last);
      button.classList.toggle("winning", square.winning);
    }
    this.element.classList.toggle("decided", !!this.element.querySelector(".winning"));
    this.typed = "";
    this.placeCursor();
  }

  build(board) {
    this.element.className = board.style;
    this.element.style.setProperty("--rows", board.rows);
    this.element.style.setProperty("--columns", board.columns);
    // The board is as large as the room that the rest of the page leaves it.
    new ResizeObserver(([{ contentRect: room }]) => {
      const size = Math.min(room.width, (room.height * board.columns) / board.rows - 6);
      this.element.style.setProperty("--size", `${size}px`);
    }).observe(this.element.parentElement);
    this.panels = board.panels.map((panel) => {
      const element = add(this.element, "div", "panel");
      element.setAttribute("role", "group");
      for (const square of panel.squares) {
        const button = add(element, "button", "square");
        button.dataset.move = square.name;
        button.style.setProperty("--row", square.row);
        add(button, "span", "piece").append(fromTemplate(".mark"));
        button.onclick = (event) => this.onClick(button, event);
        button.onpointerenter = (event) => event.pointerType === "mouse" && this.drawPieces(button);
        button.onfocus = () => this.drawPieces();
        button.onpointerleave = button.onblur = () => this.drawPieces();
      }
      element.append(fromTemplate(".mark"));
      return element;
    });
  }

  /** Small boards have cells that are smaller than a finger, so there a first tap only aims. */
  onClick(button, event) {
    const square = this.squares.get(button);
    const isRough = event.detail && (this.isTouched || button.offsetWidth < FINGER_PX);
    const aimsFirst = isRough && this.panels.length > 1 && square.playable && !this.sent;
    if (!aimsFirst || this.aim?.name === square.name) return this.play(square);
    this.aim = square;
    this.onAim();
  }

  play(square) {
    if (!this.sent) this.onMove(square.playable ? square.name : null);
  }

  /** The squares that a move would fill. */
  landings() {
    return [...this.squares].filter(([, square]) => square.lands);
  }

  /** Draw the pieces and, faintly, the move that is being sent, aimed at or pointed at. */
  drawPieces(hovered = this.element.querySelector(":focus-visible")) {
    const name = this.sent ?? this.aim?.name ?? this.squares.get(hovered)?.name;
    let leadsTo = [];
    for (const [button, square] of this.squares) {
      const ghost = square.lands && square.name === name;
      if (ghost) leadsTo = square.leads_to;
      button.dataset.mark = ghost ? this.mine : (square.mark ?? "");
      button.classList.toggle("ghost", ghost);
      button.classList.toggle("aim", ghost && Boolean(this.aim));
      button.classList.toggle("sent", ghost && Boolean(this.sent));
    }
    this.panels.forEach((panel, index) => panel.classList.toggle("next", leadsTo.includes(index)));
  }

  /** The board is one stop for Tab: the playable square nearest to where the player was. */
  placeCursor() {
    const all = [...this.squares.keys()];
    const focused = all.find((button) => button === document.activeElement);
    const from = focused ?? this.cursor ?? all[all.length >> 1];
    this.setCursor(this.nearest(from) ?? from, focused?.matches(":focus-visible"));
  }

  setCursor(cursor, focus) {
    this.cursor = cursor;
    for (const button of this.squares.keys()) button.tabIndex = button === cursor ? 0 : -1;
    if (focus) cursor.focus();
  }

  nearest(from, [down, right] = [0, 0]) {
    const { row, column } = this.squares.get(from);
    // Discs rest at different heights, so there only the column counts.
    const below = (square) => (this.element.classList.contains("column") ? 0 : square.row - row);
    const along = (square) => below(square) * down + (square.column - column) * right;
    const apart = (square) => Math.abs(below(square)) + Math.abs(square.column - column);
    const cost = (square) => along(square) + 10 * (apart(square) - along(square));
    const ahead = this.landings().filter(([, square]) => along(square) > 0 || !(down || right));
    return ahead.sort(([, a], [, b]) => cost(a) - cost(b))[0]?.[0];
  }

  onKey(event) {
    const elsewhere = event.target.closest("input, dialog") || !this.element.offsetParent;
    if (!this.cursor || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (STEPS[event.key]) {
      event.preventDefault();
      const arriving = document.activeElement !== this.cursor;
      const next = arriving ? this.cursor : this.nearest(this.cursor, STEPS[event.key]);
      if (next) this.setCursor(next, true);
    } else if (event.key === "Escape") {
      this.typed = "";
    } else if (/^\d$/.test(event.key) && !event.repeat) {
      this.type(event.key);
    }
  }

  /** Digits spell a move's name. Where all moves share their first digit, it may be left out. */
  type(digit) {
    const names = this.landings().map(([, square]) => square.name);
    const [first = ""] = names;
    const shared = first.length > 1 && names.every((name) => name[0] === first[0]);
    // The shared digit itself may be the start of a whole name, so it waits for another or Enter.
    const typed = (this.typed || (shared && digit !== first[0] ? first[0] : "")) + digit;
    const [button, square] = this.landings().find(([, { name }]) => name.startsWith(typed)) ?? [];
    this.typed = square && square.name !== typed ? typed : "";
    if (this.typed) this.setCursor(button, true);
    else if (square) this.play(square);
  }
}
