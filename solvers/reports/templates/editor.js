
// The page of --serve. The server stores nothing, so the page holds each puzzle, and sends it whole.
const by = (id) => document.getElementById(id);
const MOST_CELLS_TO_EDIT = 2500, MOST_TEXT_BYTES = 2 ** 20, MOST_FILE_BYTES = 256 * 2 ** 20;
const GAP = " ";

// Each is what the server showed of one puzzle, with the `file` that it came from.
let puzzles = [];
let current = null;

function made(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Asking the server

async function post(path, parameters, body) {
  const token = new URLSearchParams(location.search).get("token");
  const query = new URLSearchParams({ ...parameters, ...(token && { token }) });
  try {
    return await (await fetch(`${path}?${query}`, { method: "POST", body })).json();
  } catch {
    return { error: "The server does not answer. Is gridsolve --serve still running?" };
  }
}

// A task is stopped by setting `isStopped`. That costs its worker, so a quick one is left to finish.
const tasks = new Set();
const refusal = (name, cause) => ({ puzzles: [{ name, label: name, problems: [cause] }], notes: [] });

async function ask(task, path, parameters, body) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const started = Date.now();
  tasks.add(task);
  const looks = setInterval(async () => {
    const { progress } = await post(task.isStopped ? "stop" : "progress", { ticket });
    const seconds = Math.round((Date.now() - started) / 1000);
    by("progress").textContent = task.isStopped ? "Stopping…" : `${parameters.name}: ${progress || "solving"}, ${seconds} s`;
    by("busy").hidden = !tasks.size;
  }, 300);
  const reply = await post(path, { ...parameters, ticket }, body);
  clearInterval(looks);
  tasks.delete(task);
  by("busy").hidden ||= !tasks.size;
  return reply.error ? refusal(parameters.name, reply.error) : reply;
}

function stopAll() {
  for (const task of tasks) task.isStopped = true;
}
by("stop").onclick = stopAll;

// Taking files in

let loading = null;

async function solveFiles(files) {
  if (!files.length) return;
  stopAll();
  const task = loading = {};
  for (const [number, file] of [...files].entries()) {
    const reply = task.isStopped ? refusal(file.name, "it was stopped before its turn")
      : file.size > MOST_FILE_BYTES ? refusal(file.name, "the file is over the limit of 256 MB")
      : await ask(task, "show", { name: file.name }, file);
    if (task !== loading) return;
    const isAlone = reply.puzzles.length === 1;
    const own = reply.puzzles.map((each) => ({ ...each, file, isAlone, notes: reply.notes }));
    puzzles = number ? [...puzzles, ...own] : own;
    list();
    if (number) continue;
    by("typing").open &&= file.isTyped === true;
    show(puzzles[0]);
    by("answer").focus({ preventScroll: true });
    by("answer").scrollIntoView({ block: "nearest" });
  }
}

function solveText(text) {
  by("text").value = text;
  solveFiles([Object.assign(new File([text], "Your puzzle"), { isTyped: true })]);
}

by("pick").onclick = () => by("files").click();
by("snap").onclick = () => by("camera").click();
by("files").onchange = by("camera").onchange = ({ target }) => {
  solveFiles([...target.files]);
  target.value = "";  // or the same file could not be chosen again
};
by("solve").onclick = () => solveText(by("text").value);
by("text").onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) solveText(by("text").value);
};
for (const example of document.querySelectorAll(".example")) {
  example.onclick = () => solveText(JSON.parse(example.dataset.text));
}

// Text that is pasted or dropped into a field is that field's. Spreadsheets offer a picture of their text too.
function take(event, data) {
  const text = data.getData("text/plain");
  const isText = data.files.length ? text.trim().includes("\n") && data.types.includes("text/html") : text.trim();
  if (isText ? event.target.closest("input, textarea") : !data.files.length) return;
  event.preventDefault();
  if (isText) solveText(text);
  else solveFiles(data.files);
}
addEventListener("paste", (event) => take(event, event.clipboardData));
addEventListener("drop", (event) => take(event, event.dataTransfer));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "dragover") event.preventDefault();
  });
}

// Showing the answer

function list() {
  const options = puzzles.map(({ label, problems }) => made("option", {}, (problems.length ? "⚠ " : "") + label));
  by("puzzles").replaceChildren(...options);
  by("puzzles").selectedIndex = Math.max(puzzles.indexOf(current), 0);
  by("chooser").hidden = puzzles.length < 2;
}
by("puzzles").onchange = ({ target }) => show(puzzles[target.selectedIndex]);

function show(puzzle) {
  current = puzzle;
  by("notes").replaceChildren(...puzzle.notes.map((note) => made("p", { className: "note" }, note)));
  by("answer").replaceChildren();
  showAnswer();
  showEditor();
}

// What the user has ticked and scrolled to stays as it is, and so does the picture.
function showAnswer() {
  const answer = by("answer"), before = answer.firstElementChild;
  const { scrollLeft = 0, scrollTop = 0 } = before?.querySelector(".frame") ?? {};
  answer.hidden = false;
  by("said").textContent = [current.summary, ...current.problems].filter(Boolean).join(". ");
  by("download").hidden = by("retype").hidden = !current.transcript;
  by("print").hidden = !current.key;
  if (!current.card) return showRefusal(current);
  answer.innerHTML = current.card;  // the server has escaped all that the user wrote
  const card = answer.firstElementChild, image = card.querySelector("image");
  if (image) image.replaceWith(current.image ??= image.cloneNode());
  for (const box of before?.querySelectorAll("[type=checkbox]:checked") ?? []) {
    card.querySelector(`[name=${box.name}]`)?.click();
  }
  card.querySelector(".frame").scrollTo(scrollLeft, scrollTop);
  enliven(card);
  ring(document.activeElement);
}

async function showRefusal({ name, summary, problems, line, file }) {
  const causes = problems.map((problem) => made("p", { className: "problem" }, problem));
  const card = made("article", { className: "card" }, made("h2", {}, name), summary ?? "", ...causes);
  by("answer").replaceChildren(card);
  if (summary && !causes.length) card.append(made("p", { className: "note" }, "It is not drawn, as it has no grid or is too large."));
  if (!line || file.size > MOST_TEXT_BYTES) return;
  const text = await file.text(), lines = text.split(/\r\n|\r|\n/), start = Math.max(line - 4, 0);
  const items = lines.slice(start, line + 2).map((each) => made("li", {}, each.slice(0, 300)));
  items[line - 1 - start]?.append(causes[0]);
  const mend = made("button", {}, "Mend this line");
  mend.onclick = () => {
    retype(lines.join("\n"));
    const at = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    by("text").setSelectionRange(at, at + lines[line - 1].length);
  };
  card.append(made("ol", { className: "lines", start: start + 1 }, ...items), made("p", { className: "buttons" }, mend));
}

function retype(text) {
  by("typing").open = true;
  by("text").value = text;
  by("text").focus();
}

// Correcting it

const cellAt = (row, column) => by("cells").tBodies[0]?.rows[row]?.cells[column + 1]?.firstChild;
const placeOf = (cell) => [cell.closest("tr").sectionRowIndex, cell.parentElement.cellIndex - 1];
const fieldsOfKind = () => [...by("settings").querySelectorAll("fieldset:not([hidden]) [name]")];

function showEditor() {
  const { puzzle, isAlone, kind } = current;
  by("editor").hidden = !(puzzle || isAlone);
  const grid = puzzle && puzzle.grid.length * puzzle.grid[0].length <= MOST_CELLS_TO_EDIT ? puzzle.grid : [];
  current.settings ??= {};
  current.doubts ??= current.carried?.doubts ?? [];
  by("letters").hidden = !grid.length;
  by("listed").hidden = !puzzle;
  by("words").value = puzzle?.words.join("\n") ?? "";
  by("kind").value = kind;
  showSettings();
  showCells(grid);
  showDoubts(grid.length ? current.doubts : []);
}

function showSettings() {
  for (const fields of by("settings").querySelectorAll("fieldset")) fields.hidden = fields.dataset.kind !== by("kind").value;
  for (const field of fieldsOfKind()) field.value = current.settings[field.name] ?? "";
}

function showCells(grid) {
  const heading = (_, number) => made("th", {}, number + 1);
  const rows = grid.map((tiles, row) => made("tr", {}, heading(tiles, row), ...tiles.map((tile, column) => {
    const ariaLabel = `Row ${row + 1}, column ${column + 1}`;
    const traits = { value: tile.trim(), ariaLabel, tabIndex: row || column ? -1 : 0, autocomplete: "off", spellcheck: false };
    return made("td", {}, made("input", traits));
  })));
  by("cells").replaceChildren(made("thead", {}, made("tr", {}, made("td"), ...(grid[0] ?? []).map(heading))), made("tbody", {}, ...rows));
  for (const { cell } of grid.length ? current.carried.doubts : []) cellAt(...cell).className = "unsure";
}

function showDoubts(doubts) {
  const rows = doubts.map(({ cell: [row, column], read, or }) => {
    const buttons = [read, ...or].map((tile) => {
      const ariaLabel = `Row ${row + 1}, column ${column + 1} is ${tile}`;
      return made("button", { ariaLabel, onclick: () => setTile(row, column, cellAt(row, column).value = tile) }, tile);
    });
    return made("p", { id: `doubt-${row}-${column}` }, closeUp(row, column), `Row ${row + 1}, column ${column + 1}:`, ...buttons);
  });
  by("doubts").replaceChildren(...(rows.length ? ["Check these letters first:", ...rows] : []));
  for (const { cell } of doubts) pressDoubt(...cell);
}

function closeUp(row, column) {
  if (!current.image) return "";
  const [x, y] = current.carried.picture.centres[row][column];
  const view = drawn("svg", { viewBox: `${x - 0.6} ${y - 0.6} 1.2 1.2`, "aria-hidden": true });
  view.append(current.image.cloneNode());
  return view;
}

function pressDoubt(row, column) {
  for (const button of by(`doubt-${row}-${column}`)?.querySelectorAll("button") ?? []) {
    button.ariaPressed = button.textContent === current.puzzle.grid[row][column];
  }
}

function setTile(row, column, tile) {
  current.puzzle.grid[row][column] = tile || GAP;
  current.carried.doubts = current.carried.doubts.filter(({ cell }) => cell[0] !== row || cell[1] !== column);
  cellAt(row, column).className = "changed";
  pressDoubt(row, column);
  solveAgain();
}

function solveAgain() {
  const shown = current, kind = by("kind").value;
  const isOwn = (name) => name === "time" || fieldsOfKind().some((field) => field.name === name);
  const settings = Object.entries(shown.settings).filter(([name, value]) => value && isOwn(name));
  shown.kind = kind;
  shown.next = { ...Object.fromEntries(settings), kind, name: shown.name };
  if (shown.task) shown.task.isStopped = true;
  else shown.answered = answerChanges(shown);
}

// One request is out for a puzzle at a time, and only the reply to its last change is shown.
async function answerChanges(shown) {
  let reply;
  while (shown.next) {
    const { next, puzzle, carried, file } = shown;
    const task = shown.task = {};
    shown.next = null;
    reply = await (puzzle ? ask(task, "correct", next, JSON.stringify({ puzzle, carried })) : ask(task, "show", next, file));
  }
  const { card, key, transcript, summary, problems, puzzle, carried } = reply.puzzles[0];
  const isFirstReading = puzzle && !shown.puzzle;
  Object.assign(shown, { card, key, transcript, summary, problems, line: null, task: null }, isFirstReading && { puzzle, carried, doubts: null });
  list();
  if (shown !== current) return;
  showAnswer();
  if (isFirstReading) showEditor();
}

// Where the grid of the answer has each cell. A board that was typed as one row is drawn otherwise.
function centres() {
  const grid = current.puzzle?.grid ?? [], label = by("answer").querySelector(".grid")?.ariaLabel ?? "";
  if (!label.includes(` ${grid.length} rows and ${grid[0]?.length} columns`)) return [];
  return current.image ? current.carried.picture.centres : grid.map((tiles, row) => tiles.map((_, column) => [column, row]));
}

function ring(cell) {
  by("answer").querySelector(".chosen")?.remove();
  if (!by("cells").contains(cell)) return;
  const [row, column] = placeOf(cell), centre = centres()[row]?.[column];
  if (centre) by("answer").querySelector(".light").after(drawn("circle", { class: "chosen", cx: centre[0], cy: centre[1], r: 0.52 }));
}

by("answer").onclick = ({ target, clientX, clientY }) => {
  if (!target.closest(".grid")) return;
  const toCells = by("answer").querySelector(".light").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toCells);
  centres().forEach((places, row) => places.forEach((at, column) => {
    if (at && Math.hypot(at[0] - x, at[1] - y) < 0.5) cellAt(row, column)?.focus();
  }));
};

// The cells are one stop for Tab, and the arrow keys move among them.
by("cells").addEventListener("focusin", ({ target }) => {
  by("cells").querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
  target.select();
  ring(target);
});
by("cells").addEventListener("focusout", () => ring(null));
by("cells").onclick = ({ target }) => target.select?.();
by("cells").onkeydown = (event) => {
  const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  const [row, column] = placeOf(event.target);
  if (column + right >= 0) cellAt(row + down, column + right)?.focus();
};
// A new letter replaces the last. Only where tiles such as Qu exist does it join it, to make two at most.
by("cells").oninput = ({ target, data, isComposing }) => {
  const [row, column] = placeOf(target), before = current.puzzle.grid[row][column];
  const letters = target.value.match(/\S\p{M}*/gu) ?? [];
  const mayJoin = letters.length === 2 && fieldsOfKind().some(({ name }) => name === "qu");
  const typed = mayJoin ? letters.join("") : letters.find((letter) => letter === data) ?? letters.at(-1) ?? "";
  const tile = typed.toUpperCase().length === 1 && before === before.toUpperCase() ? typed.toUpperCase() : typed;
  if (!isComposing) target.value = tile;
  setTile(row, column, tile);
};
by("cells").addEventListener("compositionend", ({ target }) => {
  const [row, column] = placeOf(target);
  target.value = current.puzzle.grid[row][column].trim();
});

by("words").oninput = ({ target }) => {
  current.puzzle.words = target.value.split(/[\n,]/).map((word) => word.trim()).filter(Boolean);
  solveAgain();
};
by("settings").onchange = ({ target }) => {
  if (target === by("kind")) showSettings();
  else current.settings[target.name] = target.value.trim();
  solveAgain();
};

// Taking it away

// Each waits for the answer to the last change.
function whenAnswered(part, use) {
  return async () => {
    const shown = current;
    await shown.answered;
    if (shown[part]) use(shown[part], shown.name);
  };
}

by("download").onclick = whenAnswered("transcript", (text, name) => {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  made("a", { href, download: `${name}.puzzle.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
by("print").onclick = whenAnswered("key", (key) => {
  by("key").onload = () => by("key").contentWindow.print();
  by("key").srcdoc = key;
});
by("retype").onclick = whenAnswered("transcript", (text) => retype(text.replace(/^.*\n+/, "")));
