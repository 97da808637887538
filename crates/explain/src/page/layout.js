// A layered layout for a control-flow graph.
//
// Each box goes one layer below its lowest predecessor. An edge that crosses layers gets a point in each,
// and all such edges into one box share their points, as a *lane*; an edge that closes a cycle does the same,
// upwards. Layers are then ordered, and their items placed, by the mean of their neighbours.

const BOX_GAP = 18, LANE_GAP = 8, LAYER_GAP = 34;
// A link that is much wider than this pulls no harder for it, so that one far neighbour bends no chain.
const SLACK = 40;
// Past this many points, the longest lanes are left out. That keeps the work linear.
const MOST_POINTS = 20000;
// So is a lane that more edges than this would join, such as the one back to an interpreter's dispatch.
const MOST_SOURCES = 24;

// `boxes` have a `width`, a `height` and `edges` of `{ to, kind }`, and come before their successors but for
// cycles. Gives each an `x` (its middle), a `y` (its top), and the boxes that `omitted` edges lead to.
function layOut(boxes) {
  const layers = [];
  const enter = (item, layer) => {
    (layers[layer] ??= []).push(item);
    return Object.assign(item, { layer, x: 0, above: [], below: [] });
  };
  boxes.forEach((box, index) => Object.assign(box, { index, layer: 0, omitted: [] }));
  for (const box of boxes) {
    enter(box, box.layer);
    for (const { to } of box.edges) if (to.index > box.index) to.layer = Math.max(to.layer, box.layer + 1);
  }
  const links = connect(boxes, enter);
  order(layers, boxes[0]);
  place(layers);

  let top = 0, left = Infinity, right = -Infinity;
  for (const layer of layers) {
    const height = layer.reduce((most, item) => Math.max(most, item.height), 0);
    let reach = 0;
    for (const item of layer) {
      Object.assign(item, { y: top, floor: top + height });
      left = Math.min(left, item.x - item.width / 2);
      right = Math.max(right, item.x + item.width / 2);
      for (const link of item.below) reach = Math.max(reach, Math.abs(link.lower.x - item.x));
    }
    top += height + LAYER_GAP + Math.min(reach / 14, 400);
  }
  boxes.forEach(spreadPorts);
  return { links, bounds: { left, right, top: 0, bottom: top - LAYER_GAP } };
}

// Makes the links, each between two adjacent layers.
function connect(boxes, enter) {
  const links = [], lanes = [];
  const link = (from, to, kind) => {
    const [upper, lower] = from.layer < to.layer ? [from, to] : [to, from];
    const made = { upper, lower, kind, end: to, upperPort: 0, lowerPort: 0 };
    upper.below.push(made);
    lower.above.push(made);
    links.push(made);
  };
  for (const from of boxes) {
    for (const { to, kind } of from.edges) {
      const isBack = to.index <= from.index, span = Math.abs(to.layer - from.layer);
      if (to === from) {
        from.loops = true;
      } else if (span === 0) {
        from.omitted.push(to);
      } else {
        const step = Math.sign(from.layer - to.layer);
        const lane = lanes[2 * to.index + (step > 0)] ??= { to, step, span: 0, sources: [] };
        lane.sources.push({ from, span, kind: isBack ? "back" : kind });
        lane.span = Math.max(lane.span, span);
      }
    }
  }
  let budget = MOST_POINTS;
  for (const { to, step, span, sources } of lanes.filter(Boolean).sort((a, b) => a.span - b.span)) {
    const points = [to];
    const isDrawn = sources.length <= MOST_SOURCES && (budget -= span - 1) >= 0;
    while (isDrawn && points.length < span) {
      const point = enter({ width: 0, height: 0, isPoint: true }, to.layer + step * points.length);
      link(point, points.at(-1), sources.every(({ kind }) => kind === sources[0].kind) ? sources[0].kind : "");
      points.push(point);
    }
    for (const { from, span, kind } of sources) {
      if (span <= points.length) link(from, points[span - 1], kind);
      else from.omitted.push(to);
    }
  }
  return links;
}

// Starts from the order of a depth-first walk, and keeps whichever later sweep has the fewest crossings.
function order(layers, entry) {
  const pending = [entry];
  for (let count = 0; pending.length;) {
    const item = pending.pop();
    if (item.rank !== undefined) continue;
    item.rank = count++;
    for (const link of item.below.toReversed()) pending.push(link.lower);
  }
  const arrange = (layer, key) => {
    for (const item of layer) item.key = key(item);
    layer.sort((a, b) => a.key - b.key).forEach((item, rank) => item.rank = rank);
  };
  layers.forEach(layer => arrange(layer, item => item.rank ?? layer.length));
  let best, fewest = Infinity;
  for (let sweep = 0; sweep < 12 && fewest > 0; sweep++) {
    const count = layers.reduce((sum, layer, index) => sum + crossings(layer, layers[index + 1]?.length ?? 0), 0);
    if (count < fewest) [best, fewest] = [layers.map(layer => [...layer]), count];
    const [side, end, step] = sweep % 2 ? ["below", "lower", -1] : ["above", "upper", 1];
    for (let index = step > 0 ? 1 : layers.length - 2; layers[index]; index += step) {
      // An item with no neighbour on this side stays beside the one before it.
      let last = -1;
      arrange(layers[index], ({ [side]: links }) =>
        last = links.length ? links.reduce((sum, link) => sum + link[end].rank, 0) / links.length : last);
    }
  }
  best.forEach((layer, index) => layers[index] = layer);
}

// Counts the inversions among the links that leave a layer downwards, with a Fenwick tree.
function crossings(layer, widthBelow) {
  const tree = new Int32Array(widthBelow + 1);
  let count = 0;
  for (const { below } of layer) {
    for (const { lower } of below) for (let at = widthBelow - lower.rank - 1; at > 0; at &= at - 1) count += tree[at];
    for (const { lower } of below) for (let at = widthBelow - lower.rank; at <= widthBelow; at += at & -at) tree[at]++;
  }
  return count;
}

// Sweeps down and up, and moves each layer as near to its neighbours as its order allows.
function place(layers) {
  const weight = ({ upper, lower }) => upper.isPoint && lower.isPoint ? 8 : upper.isPoint || lower.isPoint ? 1 : 3;
  for (let sweep = 0; sweep < 24; sweep++) {
    const isDown = sweep % 2 === 0, isSettling = sweep >= 6;
    for (const layer of isDown ? layers : layers.toReversed()) {
      pack(layer, item => {
        let mass = 1e-6, moment = item.x * mass;
        const pull = (link, other) => {
          const isLoose = isSettling || link.kind === "back";
          const strength = weight(link) / (isLoose ? 1 + Math.abs(other.x - item.x) / SLACK : 1);
          mass += strength;
          moment += strength * other.x;
        };
        if (isDown || isSettling) for (const link of item.above) pull(link, link.upper);
        if (!isDown || isSettling) for (const link of item.below) pull(link, link.lower);
        return [moment / mass, mass];
      });
    }
  }
}

// The least-squares placement that keeps order and gaps: items that would overlap are pooled, and move as one.
function pack(layer, wish) {
  const pools = [], offsets = [];
  layer.forEach((item, index) => {
    const last = layer[index - 1], gap = last?.isPoint && item.isPoint ? LANE_GAP : BOX_GAP;
    offsets.push(last ? offsets[index - 1] + (last.width + item.width) / 2 + gap : 0);
    const [x, mass] = wish(item);
    let pool = { start: index, x: x - offsets[index], mass };
    while (pools.length && pools.at(-1).x > pool.x) {
      const left = pools.pop(), mass = left.mass + pool.mass;
      pool = { start: left.start, x: (left.x * left.mass + pool.x * pool.mass) / mass, mass };
    }
    pools.push(pool);
  });
  pools.forEach(({ start, x }, index) => {
    for (let at = start; at < (pools[index + 1]?.start ?? layer.length); at++) layer[at].x = x + offsets[at];
  });
}

// Gives each link its own place along the side of a box, in the order of its other end.
function spreadPorts(box) {
  for (const [links, end, port] of [[box.above, "upper", "lowerPort"], [box.below, "lower", "upperPort"]]) {
    const step = Math.min(box.width / (links.length + 1), 40);
    links.sort((a, b) => a[end].x - b[end].x);
    links.forEach((link, index) => link[port] = step * (index - (links.length - 1) / 2));
  }
}
