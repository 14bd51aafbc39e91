// Lights the cells of a word: the one last pointed at or focused, or else the one that was pressed.
for (const puzzle of document.querySelectorAll(".puzzle")) {
  const words = puzzle.querySelector(".words");
  const filter = puzzle.querySelector(".filter");
  const part = (name) => puzzle.querySelector(`.lit-${name}`);
  const pressed = () => words.querySelector("[aria-pressed=true]");
  const focused = () => words.querySelector("button:focus-visible");
  const shown = () => [...words.querySelectorAll("button:not([hidden])")];

  const light = (word) => {
    const { line = "", cells = "", starts = "" } = word?.dataset ?? {};
    for (const [name, data] of Object.entries({ line, cells, starts, inside: cells })) {
      part(name).setAttribute("d", data);
    }
    puzzle.classList.toggle("lit", Boolean(word));
  };
  const rest = () => light(focused() ?? pressed());

  // In a grid that scrolls, the word may be out of sight.
  const reveal = () => {
    const frame = puzzle.querySelector(".frame");
    const view = frame.getBoundingClientRect();
    const start = part("line").getPointAtLength(0).matrixTransform(part("line").getScreenCTM());
    if (start.x < view.left || start.x > view.right || start.y < view.top || start.y > view.bottom) {
      frame.scrollBy(start.x - view.x - view.width / 2, start.y - view.y - view.height / 2);
    }
  };

  // Only a pointer that moves counts: the keyboard scrolls other words under one that is still.
  words.addEventListener("pointermove", ({ target, movementX, movementY }) => {
    if (!movementX && !movementY && focused()) return;
    light(target.closest("button") ?? focused() ?? pressed());
  });
  words.addEventListener("pointerleave", rest);
  words.addEventListener("focusin", ({ target }) => light(target.closest("button")));
  words.addEventListener("focusout", () => light(pressed()));
  addEventListener("beforeprint", () => light(pressed()));

  words.addEventListener("click", ({ target }) => {
    const word = target.closest("button");
    if (!word) return;
    const before = pressed();
    before?.setAttribute("aria-pressed", "false");
    if (word !== before) word.setAttribute("aria-pressed", "true");
    light(pressed());
    if (pressed()) reveal();
  });

  if (!filter) continue;

  // A long list is one stop for Tab, and the arrow keys move within it.
  const stopAt = (word) => {
    for (const each of words.querySelectorAll("button")) each.tabIndex = each === word ? 0 : -1;
  };
  words.addEventListener("keydown", (event) => {
    const list = shown();
    const at = list.indexOf(event.target);
    const moves = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: list.length - 1 };
    const word = list[moves[event.key]];
    if (!word) return;
    event.preventDefault();
    stopAt(word);
    word.focus();
  });

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toUpperCase();
  filter.addEventListener("input", () => {
    const typed = plain(filter.value);
    const label = (word) => plain(word.querySelector("bdi").textContent);
    for (const word of words.children) word.hidden = !label(word).includes(typed);
    const best = shown().find((word) => label(word) === typed) ?? shown()[0];
    stopAt(best);
    light(typed ? best : pressed());
  });
  filter.hidden = false;
  stopAt(shown()[0]);
}
