// The panes, the choice of a pass, and the selection that ties them together.
//
// A *place* is a line of bytecode as reached through one chain of inlined calls, and each node and machine
// instruction has one. Every place is in one relation to the selection: the `same`, `inside` a selected call
// that was inlined, a call `through` which the selection was inlined, or none.

const HINT = "Click an instruction to see where it came from and what it became. " +
  "↑ ↓ move the selection, ← → change the pass, n goes to the next lit row, Esc clears.";
// A graph with more nodes than this is first drawn without them.
const MOST_DRAWN_NODES = 120;

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const places = data.places.map(([function_, line, caller]) => ({ function: data.functions[function_], line, caller }));
const margin = (offset, last) => `${offset.toString(16).padStart(last.toString(16).length)}  `;

function bytecodeRows() {
  const last = data.lines.reduce((most, [offset]) => Math.max(most, offset), 0);
  return data.functions.flatMap(({ number, label, start, end }, index) => [
    { kind: "heading", text: `${index ? "inlined " : ""}f${number}: ${label}` },
    ...data.lines.slice(start, end).map(([offset, text, source], at) =>
      ({ margin: margin(offset, last), text, line: start + at, note: source !== data.lines[start + at - 1]?.[2] && source })),
  ]);
}

function codeRows() {
  const last = data.code.at(-1)[3];
  return data.code.flatMap(([text, place, note, offset, name]) => [
    ...name ? [{ kind: "start", text: `${name}:`, name }] : [],
    { margin: offset === null ? "  " : ` ${margin(offset ?? 0, last ?? 0)}`, text, place, note },
  ]);
}

const stages = data.stages.map(({ pass, blocks }) => {
  for (const block of blocks) {
    block.name = /^\w+/.exec(block.label)[0];
    block.isCold = block.label.endsWith(" cold:");
    block.rows = block.rows.map(([text, place, note]) => ({ margin: "  ", text, place, note }));
  }
  const rows = blocks.flatMap(({ label, name, depth, rows }) =>
    [{ kind: "start", text: label, name, note: depth ? `loop depth ${depth}` : "", members: rows }, ...rows]);
  const button = element(byId("passes"), "button", "", pass), size = rows.length - blocks.length;
  element(button, "small", "", String(size)).title = "Nodes after this pass";
  return { pass, blocks, rows, size, button, badge: Object.assign(element(button, "mark"), { title: "Nodes that are lit" }) };
});

const listings = Object.fromEntries(["bytecode", "before", "ir", "code"].map(id =>
  [id, new Listing(byId(id), (row, listing) => select(row.members ?? [row], listing))]));
const drawing = new Drawing(document.querySelector("svg"), rows => select(rows, drawing));
let current, isDetailed = stages.at(-1).size <= MOST_DRAWN_NODES;
let placeRelations = [], lineRelations = [];
const relation = row => (row.line === undefined ? placeRelations[row.place] : lineRelations[row.line]) ?? "";

function select(rows, origin) {
  const lines = new Set(rows.map(row => row.line)), chosen = new Set(rows.map(row => row.place));
  [placeRelations, lineRelations] = [[], []];
  places.forEach(({ line, caller }, place) => {
    placeRelations[place] = chosen.has(place) || lines.has(line) ? "same" : placeRelations[caller] && "inside";
  });
  const same = places.filter((_, place) => placeRelations[place] === "same");
  for (let { caller } of same) {
    for (; caller !== null && !placeRelations[caller]; caller = places[caller].caller) placeRelations[caller] = "through";
  }
  for (const name of ["inside", "through", "same"]) {
    places.forEach(({ line }, place) => { if (placeRelations[place] === name) lineRelations[line] = name; });
  }
  for (const line of lines) if (line !== undefined) lineRelations[line] = "same";
  for (const { rows: all, badge } of stages) {
    badge.textContent = rows.length ? all.filter(row => ["same", "inside"].includes(relation(row))).length : "";
  }
  describe(rows, same);
  light(origin);
}

function light(origin) {
  for (const pane of [...Object.values(listings), drawing]) pane.light(relation, pane !== origin);
}

// Writes the chain of calls that led to a selection of one place.
function describe(rows, same) {
  const footer = byId("origin");
  footer.replaceChildren();
  if (!rows.length) return footer.append(HINT);
  const lines = new Set(same.map(place => place.line)).size;
  if (lines > 1) return footer.append(`This stems from ${lines} lines of the bytecode.`);
  if (same.length > 1) return footer.append(`This line was inlined at ${same.length} calls.`);
  if (!same.length) {
    const isBytecode = rows[0].line !== undefined;
    return footer.append(isBytecode ? "No node stems from this line: it only names a value, or it was folded or is dead."
      : "This stems from no line of the bytecode.");
  }
  for (let place = same[0]; place; place = places[place.caller]) {
    const [offset, text, source] = data.lines[place.line];
    if (place !== same[0]) footer.append("inlined at");
    element(footer, "span", place === same[0] ? "same" : "through", `${offset.toString(16)}  ${text.trim().slice(0, 80)}`);
    footer.append(`in ${place.function.label}${source ? `, ${source}` : ""} `);
  }
}

// Fills the panes that are open and depend on the pass.
function showStage(index) {
  current = Math.min(Math.max(index, 0), stages.length - 1);
  stages.forEach(({ button }, at) => button.setAttribute("aria-pressed", at === current));
  for (const [id, stage] of [["before", stages[current - 1]], ["ir", stages[current]]]) {
    byId(id).querySelector("h2 span").textContent = stage ? `IR after ${stage.pass}` : "No pass before";
    listings[id].show(stage && !byId(id).hidden ? stage.rows : []);
  }
  byId("detail").setAttribute("aria-pressed", isDetailed);
  if (!byId("graph").hidden) drawing.show(stages[current].blocks, isDetailed);
  light();
}

stages.forEach(({ button }, index) => button.onclick = () => showStage(index));
for (const section of document.querySelectorAll("section")) {
  const button = element(byId("switches"), "button", "", section.dataset.name);
  button.setAttribute("aria-pressed", !section.hidden);
  button.onclick = () => {
    button.setAttribute("aria-pressed", !section.toggleAttribute("hidden"));
    showStage(current);
  };
}
byId("detail").onclick = () => {
  isDetailed = !isDetailed;
  showStage(current);
};
byId("fit").onclick = () => drawing.fit();
byId("theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};
document.onkeydown = event => {
  const step = !event.altKey && !event.metaKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) event.preventDefault();
  if (step) showStage(current + step);
  if (event.key === "Escape") select([]);
};

byId("name").textContent = data.functions[0].label;
document.title = `${data.functions[0].label} · seaglass explain`;
byId("summary").textContent = data.summary;
listings.bytecode.show(bytecodeRows());
listings.code.show(codeRows());
showStage(stages.length - 1);
select([]);
