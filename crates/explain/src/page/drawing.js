// The graph of one pass as SVG, which the user drags and zooms.

const CHARACTER = 6.63, LINE = 14, PADDING = 6;
const MOST_CHARACTERS = 32, MOST_NODES = 40;
// Text is too small to read below the first of these scales, and is hidden below the second.
const READABLE = 0.7, FAR = 0.3;

function shape(parent, name, attributes, text) {
  const made = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  if (text) made.textContent = text;
  return made;
}

class Drawing {
  // Calls `choose` with the rows that were clicked.
  constructor(svg, choose) {
    Object.assign(this, { svg, choose, boxes: [], x: 0, y: 0, scale: 1 });
    const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6 };
    const marker = shape(svg, "marker", { ...arrow, orient: "auto-start-reverse" });
    shape(marker, "path", { d: "M0 0L8 4L0 8z", fill: "context-stroke" });
    this.scene = shape(svg, "g", {});
    svg.onpointerdown = () => this.dragged = 0;
    svg.onpointermove = event => {
      if (!event.buttons) return;
      this.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.look(this.x + event.movementX, this.y + event.movementY, this.scale);
    };
    svg.onwheel = event => {
      event.preventDefault();
      const { left, top } = svg.getBoundingClientRect(), [x, y] = [event.clientX - left, event.clientY - top];
      const factor = Math.min(2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)), 3 / this.scale);
      this.look(x + (this.x - x) * factor, y + (this.y - y) * factor, this.scale * factor);
    };
  }

  show(blocks, isDetailed) {
    // A block that only leads from a branch to one other block is drawn as the edge that it stands for.
    const arrivals = new Uint32Array(blocks.length);
    for (const block of blocks) for (const successor of block.successors) arrivals[successor]++;
    const isEdge = index =>
      arrivals[index] === 1 && blocks[index].rows.length === 1 && blocks[index].successors.length === 1;
    const boxes = blocks.map((block, index) => isEdge(index) ? null : measure(block, isDetailed));
    for (const box of boxes.filter(Boolean)) {
      const { successors, rows } = box.block, kinds = /^branch /.test(rows.at(-1).text) ? ["taken", "untaken"] : [];
      box.edges = successors.map((to, index) => {
        while (isEdge(to)) to = blocks[to].successors[0];
        return { to: boxes[to], kind: kinds[index] ?? "" };
      });
    }
    this.boxes = boxes.filter(Boolean);
    const { links, bounds } = layOut(this.boxes);
    this.bounds = bounds;
    this.scene.replaceChildren();
    this.drawLinks(links);
    this.boxes.forEach(box => this.drawBox(box));
    this.fit();
    // A tall graph is read from its entry. A very wide one makes sense only as a whole.
    const { clientWidth } = this.svg, panes = (bounds.right - bounds.left) * READABLE / clientWidth;
    if (this.scale < READABLE && panes < 4) {
      const middle = panes < 1 ? (bounds.left + bounds.right) / 2 : this.boxes[0].x;
      this.look(clientWidth / 2 - middle * READABLE, 12, READABLE);
    }
  }

  // Links without an arrow are the bulk of a large graph, so those of one layer and kind share an element.
  drawLinks(links) {
    const shared = new Map();
    for (const { upper, lower, upperPort, lowerPort, kind, end } of links) {
      const [x1, x2] = [upper.x + upperPort, lower.x + lowerPort].map(x => x.toFixed(1));
      const middle = (upper.floor + lower.y) / 2, curve = `C${x1} ${middle} ${x2} ${middle} ${x2} ${lower.y - 6}`;
      const path = { class: `edge ${kind}`, d: `M${x1} ${upper.y + upper.height}V${upper.floor + 4}${curve}V${lower.y}` };
      const key = kind + upper.layer;
      if (!end.isPoint) shape(this.scene, "path", { ...path, [end === lower ? "marker-end" : "marker-start"]: "url(#arrow)" });
      else if (shared.has(key)) shared.get(key).d += path.d;
      else shared.set(key, path);
    }
    for (const path of shared.values()) shape(this.scene, "path", path);
  }

  drawBox(box) {
    const { block, width, height, lines } = box;
    const group = shape(this.scene, "g", { transform: `translate(${box.x - width / 2} ${box.y})` });
    const choosing = rows => event => {
      event.stopPropagation();
      if (!(this.dragged > 4)) this.choose(rows);
    };
    group.onclick = choosing(block.rows);
    shape(group, "title", {}, `${block.label} ${block.rows.length} nodes, loop depth ${block.depth}`);
    shape(group, "rect", { class: "box", width, height, rx: 4 }).style.setProperty("--depth", Math.min(block.depth, 4));
    box.group = group;
    box.nodes = box.shown.map((row, index) => {
      const strip = { x: 2, y: PADDING / 2 + LINE * (index + 1), width: width - 4, height: LINE };
      return Object.assign(shape(group, "rect", strip), { onclick: choosing([row]) });
    });
    lines.forEach((line, index) => {
      const kind = index === 0 ? "title" : index > box.shown.length ? "aside" : "";
      shape(group, "text", { class: kind, x: PADDING, y: LINE * (index + 1) }, line);
    });
    if (box.loops) {
      const d = `M${width} ${height - 4}c20 6 20 ${2 - height} 0 ${8 - height}`;
      shape(group, "path", { class: "edge back", d, "marker-end": "url(#arrow)" });
    }
    if (box.omitted.length) {
      const names = box.omitted.slice(0, 3).map(to => to.block.name).join(" ");
      shape(group, "text", { class: "aside", x: 0, y: height + 11 }, `→ ${names}${box.omitted[3] ? " …" : ""}`);
    }
  }

  // `relation` gives each row's class. Brings a block that is lit into view, if `follows` or none can be read.
  light(relation, follows) {
    const lit = [];
    for (const box of this.boxes) {
      const relations = new Set(box.block.rows.map(relation));
      const strongest = ["same", "inside"].find(name => relations.has(name)) ?? "";
      const kinds = [box.block.isCold ? "cold" : "", box.nodes.length ? "" : "plain"];
      box.group.setAttribute("class", ["block", strongest, ...kinds].join(" "));
      box.nodes.forEach((node, index) => node.setAttribute("class", `node ${relation(box.shown[index])}`));
      if (strongest) lit.push(box);
    }
    const { clientWidth, clientHeight } = this.svg;
    const isVisible = box => {
      const x = this.x + box.x * this.scale, y = this.y + box.y * this.scale, half = box.width * this.scale / 2;
      return x > half && x + half < clientWidth && y > 0 && y + box.height * this.scale < clientHeight;
    };
    if (lit.length && (this.scale < FAR || follows && !lit.some(isVisible))) {
      const [{ x, y, height }] = lit, scale = Math.max(this.scale, READABLE);
      this.look(clientWidth / 2 - x * scale, clientHeight / 2 - (y + height / 2) * scale, scale);
    }
  }

  fit() {
    const { left, right, bottom } = this.bounds, { clientWidth, clientHeight } = this.svg;
    const scale = Math.min(1.1, clientWidth / (right - left + 48), clientHeight / (bottom + 48));
    this.look((clientWidth - (left + right) * scale) / 2, 12, scale);
  }

  look(x, y, scale) {
    Object.assign(this, { x, y, scale });
    this.scene.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.scene.classList.toggle("far", scale < FAR);
  }
}

// The box of a block, with its lines of text and its size.
function measure(block, isDetailed) {
  const shown = isDetailed ? block.rows.slice(0, MOST_NODES) : [];
  const more = block.rows.length - shown.length;
  const clip = text => text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
  const lines = isDetailed ? [block.label.slice(0, -1), ...shown.map(row => row.text)].map(clip) : [block.name];
  if (more) lines.push(isDetailed ? `and ${more} more` : `${more} node${more > 1 ? "s" : ""}`);
  const width = Math.max(...lines.map(line => line.length)) * CHARACTER + 2 * PADDING;
  return { block, shown, lines, width, height: lines.length * LINE + PADDING + 1 };
}
