// Draws the board that a scene describes, and reports the move that the player picks:
// its name, or null if it may not be played.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Both marks. The nearest `data-mark` decides which of them shows. */
export function newMark() {
  return document.getElementById("marks").content.firstElementChild.cloneNode(true);
}

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

export class Board {
  constructor(element, onMove) {
    Object.assign(this, { element, onMove, panels: [], squares: new Map(), typed: "" });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  show(board, mine) {
    if (!this.panels.length) this.build(board);
    this.mine = mine;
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
    this.preview();
  }

  build(board) {
    this.element.className = board.style;
    this.element.style.setProperty("--rows", board.rows);
    this.element.style.setProperty("--columns", board.columns);
    this.panels = board.panels.map((panel) => {
      const element = add(this.element, "div", "panel");
      element.setAttribute("role", "group");
      for (const square of panel.squares) {
        const button = add(element, "button", "square");
        button.dataset.move = square.name;
        button.style.setProperty("--row", square.row);
        add(button, "span", "piece").append(newMark());
        button.onclick = () => this.play(this.squares.get(button));
        button.onpointerenter = (event) => event.pointerType === "mouse" && this.preview(button);
        button.onfocus = () => this.preview();
        button.onpointerleave = button.onblur = () => this.preview();
      }
      element.append(newMark());
      return element;
    });
  }

  play(square) {
    this.onMove(square.playable ? square.name : null);
  }

  /** The squares that a move would fill. */
  landings() {
    return [...this.squares].filter(([, square]) => square.lands);
  }

  /** Show faintly what the move under the mouse, or else under the cursor, would do. */
  preview(hovered = this.element.querySelector(":focus-visible")) {
    const name = this.squares.get(hovered)?.name;
    let leadsTo = [];
    for (const [button, square] of this.squares) {
      const ghost = square.lands && square.name === name;
      if (ghost) leadsTo = square.leads_to;
      button.dataset.mark = ghost ? this.mine : (square.mark ?? "");
      button.classList.toggle("ghost", ghost);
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
    // Discs rest at different heights, so in a rack only the column counts.
    const below = (square) => (this.element.classList.contains("rack") ? 0 : square.row - row);
    const along = (square) => below(square) * down + (square.column - column) * right;
    const apart = (square) => Math.abs(below(square)) + Math.abs(square.column - column);
    const cost = (square) => along(square) + 10 * (apart(square) - along(square));
    const ahead = this.landings().filter(([, square]) => along(square) > 0 || !(down || right));
    return ahead.sort(([, a], [, b]) => cost(a) - cost(b))[0]?.[0];
  }

  onKey(event) {
    const elsewhere = event.target.closest("input, dialog");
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

  /** Digits spell a move's name. Where all moves share their first digit, it is left out. */
  type(digit) {
    const names = this.landings().map(([, square]) => square.name);
    const [first = ""] = names;
    const shared = first.length > 1 && names.every((name) => name[0] === first[0]);
    const typed = (shared ? first[0] : this.typed) + digit;
    const [button, square] = this.landings().find(([, { name }]) => name.startsWith(typed)) ?? [];
    this.typed = square && square.name !== typed ? typed : "";
    if (this.typed) this.setCursor(button, true);
    else if (square) this.play(square);
  }
}
