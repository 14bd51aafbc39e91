function lightIn(puzzle, word) {
  const { line = "", cells = "", starts = "" } = word?.dataset ?? {};
  for (const [name, data] of Object.entries({ line, cells, starts, inside: cells })) {
    puzzle.querySelector(`.lit-${name}`).setAttribute("d", data);
  }
  puzzle.classList.toggle("lit", Boolean(word));
}

// Lights the cells of a word: the one that is pointed at or focused, or else the one that was chosen.
function enliven(puzzle) {
  const words = puzzle.querySelector(".words");
  const filter = puzzle.querySelector(".filter");
  const pressed = () => words.querySelector("[aria-pressed=true]");
  const focused = () => words.querySelector("button:focus-visible");
  const shown = () => [...words.querySelectorAll("button:not([hidden])")];
  // A word that the page or the filter has chosen stays lit at its first press.
  let isOwnChoice = false;

  const light = (word) => lightIn(puzzle, word);
  const rest = () => light(focused() ?? pressed());
  const choose = (word) => {
    pressed()?.setAttribute("aria-pressed", "false");
    word?.setAttribute("aria-pressed", "true");
    light(word);
  };

  // In a grid that scrolls, every cell of the word may be out of sight.
  const reveal = (word) => {
    const frame = puzzle.querySelector(".frame");
    const view = frame.getBoundingClientRect();
    const toScreen = puzzle.querySelector(".light").getScreenCTM();
    const cells = [...word.dataset.cells.matchAll(/M(\S+) (\S+?)h0/g)].map(([, x, y]) => new DOMPoint(x, y).matrixTransform(toScreen));
    if (!cells.some(({ x, y }) => x > view.left && x < view.right && y > view.top && y < view.bottom)) {
      frame.scrollBy(cells[0].x - view.x - view.width / 2, cells[0].y - view.y - view.height / 2);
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

  words.addEventListener("click", ({ target }) => {
    const word = target.closest("button");
    if (!word) return;
    choose(word === pressed() && isOwnChoice ? null : word);
    isOwnChoice = true;
    if (pressed()) reveal(word);
  });

  if (!filter) return;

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
  const first = pressed();
  filter.addEventListener("input", () => {
    const typed = plain(filter.value);
    const label = (word) => plain(word.querySelector("bdi").textContent);
    for (const word of words.children) word.hidden = !label(word).includes(typed);
    const best = shown().find((word) => label(word) === typed) ?? shown()[0];
    puzzle.querySelector(".no-match").hidden = Boolean(words.querySelector(":scope > :not([hidden])"));
    stopAt(best);
    choose(typed ? best : first);
    isOwnChoice = false;
  });
  filter.hidden = false;
  stopAt(shown()[0]);
}

document.querySelectorAll(".puzzle").forEach(enliven);
addEventListener("beforeprint", () => {
  for (const puzzle of document.querySelectorAll(".puzzle")) lightIn(puzzle, puzzle.querySelector("[aria-pressed=true]"));
});
