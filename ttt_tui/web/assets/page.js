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
};
