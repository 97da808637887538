// A pane of rows. They are plain text, which the browser can search, until they come into view.

const ROW = 18, CHUNK = 64, WIDEST = 2000;
const TOKEN = /\(;.*?;\)|;;.*|\$[^\s()]+|-?\b\d[\w.]*(?:(?<=p)[+-]\d+)?|[%@&]?[\w.]+|[^\w$(%@&;-]+|./g;

function element(parent, name, className, text) {
  const made = parent.appendChild(document.createElement(name));
  if (className) made.className = className;
  if (text) made.textContent = text;
  return made;
}

// A row has a `text`, and may have a `margin`, a `note`, a `kind`, and the `name` of a label that it defines.
class Listing {
  // Calls `choose` with the row that the user picks.
  constructor(section, choose) {
    Object.assign(this, { section, choose, rows: [], chunks: [], built: [], lit: [], relation: () => "" });
    this.view = Object.assign(element(section, "div", "listing"), { tabIndex: 0, onscroll: () => this.build() });
    this.ticks = element(section, "div", "ticks");
    new ResizeObserver(() => this.build()).observe(this.view);
    this.view.onkeydown = event => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) this.pick(Math.min(Math.max((this.chosen ?? -1) + step, 0), this.rows.length - 1));
      if (step) event.preventDefault();
      if (event.key === "n" && this.lit.length) {
        this.reveal(this.visited = this.lit.find(index => index > this.visited) ?? this.lit[0], true);
      }
    };
  }

  show(rows) {
    const plain = ({ margin = "", text, note }) => margin + text + (note ? `  ; ${note}` : "");
    const width = Math.min(rows.reduce((most, row) => Math.max(most, plain(row).length), 0) + 3, WIDEST);
    this.labels = new Map(rows.flatMap(({ name }, index) => name ? [[name, index]] : []));
    Object.assign(this, { rows, chunks: [], built: [], chosen: undefined, echo: undefined });
    this.view.replaceChildren();
    for (let start = 0; start < rows.length; start += CHUNK) {
      const part = rows.slice(start, start + CHUNK), chunk = element(this.view, "div", "chunk", part.map(plain).join("\n"));
      Object.assign(chunk.style, { height: `${part.length * ROW}px`, width: `${width}ch` });
      this.chunks.push(chunk);
    }
    this.build();
  }

  build() {
    const { scrollTop, clientHeight } = this.view, chunkAt = y => Math.floor(y / ROW / CHUNK);
    const last = Math.min(chunkAt(scrollTop + clientHeight) + 1, this.chunks.length - 1);
    for (let chunk = Math.max(chunkAt(scrollTop) - 1, 0); chunk <= last; chunk++) {
      if (this.built[chunk * CHUNK]) continue;
      this.chunks[chunk].replaceChildren();
      for (let index = chunk * CHUNK; index < Math.min((chunk + 1) * CHUNK, this.rows.length); index++) {
        this.built[index] = this.buildRow(this.chunks[chunk], index);
        this.paint(index);
      }
    }
  }

  buildRow(chunk, index) {
    const { margin, text, note, kind } = this.rows[index], line = element(chunk, "div");
    element(line, "span", "margin", margin);
    // The operation is the first word, or the first after the values that a node defines.
    let operationFrom = kind ? Infinity : /^v\d[^=]* = /.exec(text)?.[0].length ?? 0;
    for (const { 0: token, index: at } of text.slice(0, WIDEST).matchAll(TOKEN)) {
      let role = this.labels.has(token) ? "label" : /^(v\d+$|\$)/.test(token) ? "value"
        : /^-?\d/.test(token) ? "number" : /^\(?;./.test(token) ? "note" : "";
      if (!role && at >= operationFrom && /^[\w.]/.test(token)) [role, operationFrom] = ["operation", Infinity];
      if (role && kind !== "heading") element(line, "span", role, token);
      else line.append(token);
    }
    if (note) element(line, "span", "note", `  ; ${note}`);
    line.onclick = ({ target }) => {
      const isName = target.matches(".label, .value");
      this.echo = isName ? target.textContent : undefined;
      this.pick(index);
      if (isName && this.labels.has(this.echo)) this.reveal(this.labels.get(this.echo));
    };
    return line;
  }

  pick(index) {
    this.choose(this.rows[index], this);
    this.chosen = this.visited = index;
    this.paint(index);
    this.reveal(index);
  }

  paint(index) {
    const row = this.rows[index], line = this.built[index];
    if (!line) return;
    line.className = ["row", row.kind ?? "", this.relation(row), index === this.chosen ? "chosen" : ""].join(" ");
    for (const name of line.querySelectorAll(".label, .value")) name.classList.toggle("echo", name.textContent === this.echo);
  }

  // `relation` gives each row's class. Brings a row that is lit into view, if `follows`.
  light(relation, follows) {
    Object.assign(this, { relation, chosen: undefined, visited: -1 });
    this.built.forEach((_, index) => this.paint(index));
    const having = name => this.rows.flatMap((row, index) => relation(row) === name ? [index] : []);
    const [same, inside, through] = ["same", "inside", "through"].map(having);
    this.lit = [...same, ...inside, ...through].sort((a, b) => a - b);
    this.ticks.replaceChildren();
    if (this.rows.length * ROW > this.view.clientHeight) {
      for (const place of new Set(this.lit.map(index => Math.floor(index * 300 / this.rows.length)))) {
        element(this.ticks, "div").style.top = `${place / 3}%`;
      }
    }
    const best = [same, inside, through].find(indices => indices.length);
    if (follows && best && !best.some(index => this.isVisible(index))) this.reveal(best[0], true);
  }

  isVisible(index) {
    const { scrollTop, clientHeight } = this.view;
    return index * ROW >= scrollTop && (index + 1) * ROW <= scrollTop + clientHeight;
  }

  reveal(index, always = false) {
    if (always || !this.isVisible(index)) this.view.scrollTop = index * ROW - this.view.clientHeight / 3;
    this.build();
  }
}
