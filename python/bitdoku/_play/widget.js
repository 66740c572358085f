// Shows the picture that Python drew, under a clear grid of cells that takes clicks and keys.
// Only the selected cell and the choice between digits and marks are kept here.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HELP =
  "Arrow keys move. Type a digit, with Shift for a pencil mark. Space switches between the two. " +
  "Delete erases, Ctrl+Z undoes, and ? gives a hint and then applies it.";

function add(parent, tag, attributes = {}, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return child;
}

function render({ model, el }) {
  const { heading, width, height, pitch, symbols, rules } = model.get("_puzzle");
  const view = () => model.get("_view");
  const isCell = (cell) => view().labels[cell] !== null;
  let selected = view().labels.findIndex((label) => label !== null);
  let isMarking = false;

  const send = (action, rank) => model.send({ action, cell: selected, rank });
  const enter = (rank, isShifted) => send(isMarking !== isShifted ? "mark" : "place", rank);
  const takeHint = () => send(view().has_hint ? "apply" : "hint");
  function switchMode() {
    isMarking = !isMarking;
    pencil.setAttribute("aria-pressed", isMarking);
  }

  const root = add(el, "div", { class: "bitdoku-play" });
  if (heading) add(root, "p", { class: "bitdoku-heading" }, heading);
  const pad = add(root, "div", { class: "bitdoku-bar", role: "group", "aria-label": "Digits" });
  const tools = add(root, "div", { class: "bitdoku-bar", role: "group", "aria-label": "Actions" });
  function button(bar, text, action) {
    const made = add(bar, "button", { type: "button" }, text);
    made.onclick = (event) => {
      action(event);
      if (event.detail) select(selected); // After a click, typing goes on in the grid.
    };
    return made;
  }
  [...symbols].forEach((symbol, at) => button(pad, symbol, (e) => enter(at + 1, e.shiftKey)));
  const pencil = button(tools, "Pencil", switchMode);
  pencil.setAttribute("aria-pressed", false);
  button(tools, "Erase", () => send("erase"));
  const undo = button(tools, "Undo", () => send("undo"));
  button(tools, "Check", () => send("check"));
  const all = button(tools, "All marks", () => send("all"));
  const hint = button(tools, "Hint", takeHint);

  const main = add(root, "div", { class: "bitdoku-main" });
  const board = add(main, "div", { class: "bitdoku-board" });
  const picture = add(board, "div", { "aria-hidden": true });
  const grid = add(board, "div", { role: "grid", "aria-label": `Sudoku. ${HELP}` });
  const cells = [];
  for (let row = 0; row < height; row++) {
    const line = add(grid, "div", { role: "row" });
    for (let cell = row * width; cell < (row + 1) * width; cell++) {
      cells.push(add(line, "div", isCell(cell) ? { role: "gridcell", tabindex: -1 } : {}));
      if (isCell(cell)) cells[cell].onclick = cells[cell].onfocus = () => select(cell);
    }
  }

  const side = add(main, "div", { class: "bitdoku-side" });
  const status = add(side, "p", { role: "status" });
  const links = add(side, "pre");
  for (const [title, paragraphs] of Object.entries({ Rules: rules, Keys: [HELP] })) {
    const details = add(side, "details");
    add(details, "summary", {}, title);
    for (const text of paragraphs) add(details, "p", {}, text);
  }

  function select(cell, takesFocus = true) {
    for (const at of [selected, cell]) {
      cells[at].tabIndex = at === cell ? 0 : -1;
      cells[at].setAttribute("aria-selected", at === cell);
    }
    selected = cell;
    if (takesFocus) cells[cell].focus();
  }

  function move([down, across]) {
    let [row, column] = [Math.floor(selected / width), selected % width];
    do [row, column] = [(row + down + height) % height, (column + across + width) % width];
    while (!isCell(row * width + column));
    select(row * width + column);
  }

  // What a key does in the grid. Any other key is the notebook's.
  function actionOf({ key, code, shiftKey, altKey, ctrlKey, metaKey }) {
    if (altKey) return null;
    if (ctrlKey || metaKey) return key === "z" ? () => send("undo") : null;
    if (key === "?") return takeHint;
    // Some keyboards need Shift for a digit, and on others it turns the digit into a sign.
    const isDigit = /^\d$/.test(key);
    const typed = (!isDigit && shiftKey && /^Digit(\d)$/.exec(code)?.[1]) || key.toUpperCase();
    const rank = typed.length === 1 ? symbols.indexOf(typed) + 1 : 0;
    if (rank) return () => enter(rank, shiftKey && !isDigit);
    if (["0", "Backspace", "Delete"].includes(key)) return () => send("erase");
    if (/^\d$/.test(typed)) return () => {}; // A slip must not turn the cell into a heading.
    if (key === " ") return switchMode;
    return key in STEPS && !shiftKey ? () => move(STEPS[key]) : null;
  }

  root.onkeydown = (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (!grid.contains(event.target) && isPlain && ["Enter", " "].includes(event.key)) {
      return event.stopPropagation(); // It presses the button that has the focus.
    }
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };

  function show() {
    const now = view();
    picture.innerHTML = now.picture;
    const box = picture.firstChild.viewBox.baseVal;
    board.style.width = `${box.width * (Math.max(width, height) > 12 ? 1.1 : 1.4)}px`;
    Object.assign(grid.style, {
      left: `${(-100 * box.x) / box.width}%`,
      top: `${(-100 * box.y) / box.height}%`,
      width: `${(100 * width * pitch) / box.width}%`,
      height: `${(100 * height * pitch) / box.height}%`,
    });
    now.labels.forEach((label, cell) => label && cells[cell].setAttribute("aria-label", label));
    status.textContent = now.status;
    links.textContent = now.links.join("\n");
    hint.textContent = now.has_hint ? "Apply hint" : "Hint";
    undo.setAttribute("aria-disabled", !now.can_undo);
    all.setAttribute("aria-pressed", now.shows_all);
  }

  select(selected, false);
  show();
  model.on("change:_view", show);
  return () => model.off("change:_view", show);
}

export default { render };
