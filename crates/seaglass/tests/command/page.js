// Runs inside the page of `explain --html`, and knows only what that shows.

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);
const click = element => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const having = (selector, text) => all(selector).find(element => element.textContent.includes(text));

function expect(holds, what) {
  if (!holds) throw new Error(`expected that ${what}`);
}

function expectLit(selector, ...expected) {
  const found = texts(selector);
  const holds = found.length === expected.length && expected.every((text, index) => found[index].includes(text));
  expect(holds, `${selector} is ${expected}, not ${found}`);
}

function expectNoOverlap() {
  const boxes = all("svg .box").map(box => box.getBoundingClientRect());
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.every((a, index) => a.width > 0 && boxes.slice(0, index).every(b => !overlap(a, b))), "no boxes overlap");
  expect(all("svg .edge").every(edge => !/NaN|undefined/.test(edge.getAttribute("d"))), "edges have coordinates");
}

function nested() {
  // From a machine instruction, back through two inlined calls.
  click(having("#code .row", "trap division_by_zero"));
  expectLit("#bytecode .same", "i32.div_u");
  expectLit("#bytecode .through", "call $twice", "call $shape::area(int, int)");
  expectLit("footer span", "i32.div_u", "call $shape::area", "call $twice");
  expect(having("#ir .same", "div") && all("svg .node.same").length, "the node is lit, in the graph too");

  // From a call, on to all that it became.
  click(having("#bytecode .row", "call $twice"));
  expect(having("#code .inside", "trap division_by_zero"), "inlined code is lit");
  expect(having("#bytecode .inside", "i32.load") && !having("#bytecode .inside", "f64.mul"), "only the callees are lit");

  // The selection outlives a change of pass.
  click(having("nav button", "translate"));
  expectLit("#ir h2", "IR after translate");
  expectLit("#ir .same", "call f2");
  expectLit("#ir .inside");

  click(all("svg .block").at(-1));
  expectLit("#ir .same", "return");
  expect(all("svg .edge.back").length, "the loop is drawn");
  expectNoOverlap();

  const background = () => getComputedStyle(document.body).backgroundColor, first = background();
  click(document.getElementById("theme"));
  expect(background() !== first, "the theme changes");
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  expectLit(".same");
}

function unruly() {
  expect(texts("h1")[0] === '<b>"&amp;\\n', "the heading is the name");
  click(having("#bytecode .row", "i32.clz"));
  expect(having("footer", "<\/script><img src=x onerror=alert(1)><\!--\\u{1b}[2J\\u{202e}"), "the callee is named");
  expectLit("img, b");
}

function large() {
  expect(all("svg .box").length > 400, "every case is drawn");
  expect(having("svg .aside", "→ b"), "the edges to the common exit are named");
  expectNoOverlap();
  expect(all(".row").length < 1000 && having("#bytecode .chunk", "offset=199"), "far rows are plain text");
  click(all("svg .block").at(-1));
  for (const pane of ["#bytecode", "#ir", "#code"]) {
    const isShown = row => row.getBoundingClientRect().top > 0 && row.getBoundingClientRect().bottom < innerHeight;
    expect(all(`${pane} .same`).some(isShown), `${pane} has scrolled to the selection`);
  }
}

function report(test) {
  try {
    test();
    console.log(`${test.name}: passed`);
  } catch (error) {
    console.log(`${test.name}: ${error.stack}`);
  }
}
