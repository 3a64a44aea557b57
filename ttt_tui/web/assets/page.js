// textual.js starts the terminal in window.onload. This prepares for that, and follows it up.
const startTerminal = window.onload;

window.onload = async () => {
  // The terminal measures its cells once, so its font must be there first.
  await Promise.allSettled([document.fonts.load('1em "Roboto Mono"')]);
  const terminal = document.querySelector(".textual-terminal");
  terminal.dataset.fontSize = parseInt(getComputedStyle(terminal).fontSize);
  startTerminal();
  // Taking the keyboard sends a message, so it waits for the class that marks a connection.
  const takeKeyboard = () => terminal.querySelector("textarea").focus();
  new MutationObserver(takeKeyboard).observe(terminal, { attributeFilter: ["class"] });
  // A click beside the terminal would give the keyboard to the page, which has no use for it.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest(".xterm, .notice")) return;
    event.preventDefault();
    takeKeyboard();
  });
};

// The terminal would send Ctrl+V on as a key. Kept from it, the browser pastes, in any layout.
const KEY_V = 86;
window.addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey && !event.altKey && event.keyCode === KEY_V) event.stopPropagation();
  },
  { capture: true },
);
