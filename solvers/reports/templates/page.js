// Lights the cells of the word that is pointed at or focused, or else of the one that was pressed.
for (const puzzle of document.querySelectorAll(".puzzle")) {
  const words = puzzle.querySelector(".words");
  const part = (name) => puzzle.querySelector(`.lit-${name}`);
  const pressed = () => words.querySelector("[aria-pressed=true]");

  const light = (word) => {
    const { line = "", cells = "", starts = "" } = word?.dataset ?? {};
    for (const [name, data] of Object.entries({ line, cells, starts, inside: cells })) {
      part(name).setAttribute("d", data);
    }
    puzzle.classList.toggle("lit", Boolean(word));
  };

  // In a grid that scrolls, the word may be out of sight.
  const reveal = () => {
    const frame = puzzle.querySelector(".frame");
    const view = frame.getBoundingClientRect();
    const start = part("line").getPointAtLength(0).matrixTransform(part("line").getScreenCTM());
    if (start.x < view.left || start.x > view.right || start.y < view.top || start.y > view.bottom) {
      frame.scrollBy(start.x - view.x - view.width / 2, start.y - view.y - view.height / 2);
    }
  };

  for (const type of ["pointerover", "focusin"]) {
    words.addEventListener(type, ({ target }) => light(target.closest("button") ?? pressed()));
  }
  for (const type of ["pointerleave", "focusout"]) {
    words.addEventListener(type, () => light(pressed()));
  }
  words.addEventListener("click", ({ target }) => {
    const word = target.closest("button");
    if (!word) return;
    const before = pressed();
    before?.setAttribute("aria-pressed", "false");
    if (word !== before) word.setAttribute("aria-pressed", "true");
    light(pressed());
    if (pressed()) reveal();
  });
}
