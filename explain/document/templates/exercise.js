
// Each exercise carries its answer key (see answer_key.py). Nothing is solved here: attempts are only looked up.
class Attempt {
  constructor(key, id) {
    this.key = key;
    this.id = id;
    this.work = { claims: [], picked: [], solved: false, ...progress.read(id) };
  }

  say(name, fields = {}) {
    return this.key.say[name].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
  }

  // A reply is its tone and its sentences.
  keep(tone, ...sentences) {
    progress.write(this.id, this.work);
    return [tone, ...sentences];
  }

  reset() {
    this.work = { claims: [], picked: [], solved: false };
    return this.keep("");
  }

  nothing() {
    if (this.key.steps.length) return ["wrong", this.say("nothing-wrong")];
    this.work.solved = true;
    return this.keep("right", this.say("nothing-right"));
  }

  pick(cell) {
    const { key, work } = this;
    const picked = work.picked.includes(cell) ? work.picked.filter((other) => other !== cell) : [...work.picked, cell];
    const lacking = key.steps.filter((step) => picked.every((each) => step.cells.includes(each)))
      .map((step) => step.cells.length - picked.length);
    if (picked.length && !lacking.length) {
      return ["wrong", this.say(picked[1] === undefined ? "pattern-none" : "pattern-not", { cell: key.cells[cell] }), key.say.advice];
    }
    work.picked = picked;
    if (!picked.length) return this.keep("");
    const count = Math.min(...lacking);
    return this.keep("right", this.say(count ? "pattern-part" : "pattern-whole", { count }));
  }

  claim(sign, cell, digit) {
    const { key, work } = this, claim = `${sign}${cell}:${digit}`;
    const fields = { cell: key.cells[cell], digit: key.digits[digit] };
    fields.claim = this.say(sign === "+" ? "is" : "is-not", fields);
    if (cell in key.filled) return ["wrong", this.say("filled", fields)];
    if (claim in key.blocked) return ["wrong", this.say("blocked", { ...fields, other: key.cells[key.blocked[claim]] })];
    if (!key.open[cell].includes(digit)) return ["wrong", this.say("no-candidate", fields)];
    if (claim in key.wrong) {
      return ["wrong", this.say(sign === "+" ? "not-placed" : "not-removed", fields), key.wrong[claim] || this.say("by-search")];
    }
    const lacking = (step) => step.result.filter((each) => each !== claim && !work.claims.includes(each)).length;
    const [direct] = key.steps.filter((step) => step.result.includes(claim)).sort((a, b) => lacking(a) - lacking(b));
    const step = direct ?? key.steps.find((each) => each.follows.includes(claim));
    if (!step && !key.unique) return ["wrong", this.say("open", fields)];
    if (!step && key.complete) return ["wrong", this.say("unproved", fields), key.say.advice];

    const count = direct ? lacking(direct) : 0, finished = !count && (direct || !step || sign === "+");
    work.claims = [...new Set([...work.claims, claim])];
    work.solved ||= Boolean(finished);
    const verdict = this.say(direct ? (count ? "more" : "solved") : step ? "follows" : "unlisted", { ...fields, count });
    return this.keep("right", verdict, finished && step && key.tools.includes("nothing") ? this.say("named", step) : "");
  }
}

function make(parent, tag, attributes = {}, text = "") {
  const part = parent instanceof SVGElement ? document.createElementNS(parent.namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  part.textContent = text;
  return parent.appendChild(part);
}

function button(parent, text, attributes, action) {
  make(parent, "button", { type: "button", ...attributes }, text).addEventListener("click", action);
}

// A phone's pencil marks are too small to tap, so a move is a digit from the pad and then a cell.
function gridView(section, panel, attempt, chosen, act, update) {
  const { key } = attempt, { left, top, side, spots, size, marks } = key.grid;
  const board = section.querySelector("svg"), pad = make(panel, "div", { class: "group pad", role: "group", "aria-label": key.say.digits });
  const corner = (cell) => ({ x: left + (cell % size) * side, y: top + Math.floor(cell / size) * side });
  const square = (layer, cell, name, inset = 0) => {
    const { x, y } = corner(cell);
    return make(layer, "rect", { class: name, x: x + inset, y: y + inset, width: side - 2 * inset, height: side - 2 * inset });
  };
  const drawn = make(board, "g", { class: "overlay" }), hits = make(board, "g", { class: "overlay" });
  const choose = (digit) => { chosen.digit = digit; update(); };
  let cursor = 0;

  for (const [digit, name] of Object.entries(key.digits)) {
    button(pad, name, { "data-digit": digit }, () => choose(chosen.digit === +digit ? null : +digit));
  }
  key.cells.forEach((name, cell) => {
    const hit = square(hits, cell, "hit");
    hit.dataset.cell = name;
    hit.addEventListener("click", () => act((cursor = cell), chosen.digit));
  });
  board.classList.add("board");
  board.setAttribute("tabindex", 0);
  board.setAttribute("role", "application");
  board.setAttribute("aria-label", key.say.keys);
  board.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    const digit = Object.keys(key.digits).find((each) => key.digits[each] === event.key.toUpperCase());
    const tool = { "*": "pick", "-": "strike", "=": "place" }[event.key];
    if (move) {
      cursor = ((Math.floor(cursor / size) + move[0] + size) % size) * size + ((cursor + move[1] + size) % size);
      const held = cursor in key.filled ? [key.filled[cursor]] : marks ? key.open[cursor] : [];
      board.setAttribute("aria-label", attempt.say("at", { cell: key.cells[cursor], digits: held.map((each) => key.digits[each]).join(" ") }));
      update();
    } else if (digit) choose(+digit);
    else if (key.tools.includes(tool)) { chosen.tool = tool; update(); }
    else if (event.key === "Enter" || event.key === " ") act(cursor, chosen.digit);
    else return;
    event.preventDefault();
  });
  board.addEventListener("keyup", () => board.classList.add("keyed"));

  return (refused) => {
    const spot = (cell, digit) => [corner(cell).x + spots[digit - 1][0], corner(cell).y + spots[digit - 1][1]];
    drawn.replaceChildren();
    attempt.work.picked.forEach((cell) => square(drawn, cell, "picked", 3));
    key.open.forEach((digits, cell) => {
      if (key.filled[cell] === chosen.digit) square(drawn, cell, "lit", 8);
      else if (marks && digits.includes(chosen.digit)) {
        const [cx, cy] = spot(cell, chosen.digit);
        make(drawn, "circle", { class: "lit", cx, cy, r: 11 });
      }
    });
    for (const claim of attempt.work.claims) {
      const [cell, digit] = claim.slice(1).split(":").map(Number), [x, y] = spot(cell, digit);
      if (claim[0] === "-") make(drawn, "path", { class: "struck", d: `M${x - 8} ${y - 8}l16 16m0-16l-16 16` });
      else {
        square(drawn, cell, "cover", 4);
        make(drawn, "text", { class: "put", x: corner(cell).x + side / 2, y: corner(cell).y + side / 2 + 12 }, key.digits[digit]);
      }
    }
    if (refused !== undefined) square(drawn, refused, "wrong", 3);
    square(drawn, cursor, "cursor", 2);
    for (const each of pad.children) each.setAttribute("aria-pressed", +each.dataset.digit === chosen.digit);
  };
}

// A clue puzzle has a button for each value that an unknown can still take.
function valuesView(section, panel, attempt, chosen, act) {
  const { key } = attempt;
  key.open.forEach((digits, cell) => {
    if (!digits.length) return;
    const row = make(panel, "div", { class: "group values", role: "group", "aria-label": key.cells[cell] });
    make(row, "b", {}, key.cells[cell]);
    for (const digit of digits) button(row, key.digits[digit], { "data-value": `${cell}:${digit}` }, () => act(cell, digit));
  });
  return () => {
    for (const each of panel.querySelectorAll("[data-value]")) {
      each.classList.toggle("struck", attempt.work.claims.includes(`-${each.dataset.value}`));
      each.classList.toggle("put", attempt.work.claims.includes(`+${each.dataset.value}`));
    }
  };
}

for (const data of document.querySelectorAll(".exercise > script")) {
  const section = data.parentElement, key = JSON.parse(data.textContent), attempt = new Attempt(key, section.dataset.id);
  const panel = make(section.querySelector(".illustrated"), "div", { class: "panel" });
  const tools = make(panel, "div", { class: "group" });
  const chosen = { tool: key.tools.includes("strike") ? "strike" : "place", digit: null };
  const opening = () => ["", attempt.say(attempt.work.solved ? "done" : key.grid ? "how" : "how-clues")];

  const update = (refused) => {
    section.classList.toggle("solved", attempt.work.solved);
    for (const each of tools.children) each.setAttribute("aria-pressed", each.dataset.tool === chosen.tool);
    draw(refused);
  };
  const tell = (told, cell) => {
    const [tone, ...sentences] = told.length > 1 ? told : opening();
    reply.className = `reply ${tone}`;
    reply.textContent = sentences.filter(Boolean).join(key.say.space);
    update(tone === "wrong" ? cell : undefined);
  };
  const act = (cell, digit) => {
    if (chosen.tool === "pick") tell(attempt.pick(cell), cell);
    else if (digit === null) tell(["", attempt.say("choose-digit")]);
    else tell(attempt.claim(chosen.tool === "place" ? "+" : "-", cell, digit), cell);
    reply.scrollIntoView({ block: "nearest" });
  };

  for (const tool of key.tools.filter((each) => each !== "nothing")) {
    button(tools, key.say[tool], { "data-tool": tool }, () => { chosen.tool = tool; update(); });
  }
  const draw = (key.grid ? gridView : valuesView)(section, panel, attempt, chosen, act, update);
  const reply = make(panel, "p", { role: "status" }), last = make(panel, "div", { class: "group" });
  if (key.tools.includes("nothing")) button(last, key.say.nothing, { class: "nothing" }, () => tell(attempt.nothing()));
  button(last, key.say.reset, { class: "reset" }, () => tell(attempt.reset()));
  if (key.grid && matchMedia("(hover: hover)").matches) make(panel, "p", { class: "note" }, key.say.keys);
  tell([]);
}
