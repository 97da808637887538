// Makes NAME.abc from each NAME.js in ../library and ../limits, or from the files that are named.
//
// In ../library, each statement at the top that is an expression or a block is a case. The program prints its
// source and its value, and Node gives NAME.expected. This needs Node 20 and the package acorn.
"use strict";
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const acorn = require("acorn");
const compile = require("./compile.js");

function program(source) {
  const statements = acorn.parse(source, { ecmaVersion: 2024, allowReturnOutsideFunction: true }).body.map((node) => {
    const text = source.slice(node.start, (node.expression || node).end);
    const label = JSON.stringify(text.replace(/\s+/g, " "));
    if (node.type === "BlockStatement") return `check(${label}, () => ${text});`;
    return node.type === "ExpressionStatement" ? `check(${label}, () => (${text}));` : text;
  });
  return fs.readFileSync(path.join(__dirname, "prelude.js"), "utf8") + statements.join("\n");
}

const sources = (folder) => fs.readdirSync(folder).filter((name) => name.endsWith(".js")).map((name) => path.join(folder, name));
const all = () => ["../library", "../limits", "../tiers"].flatMap((folder) => sources(path.join(__dirname, folder)));
for (const file of process.argv.length > 2 ? process.argv.slice(2) : all()) {
  const [text, hasCases] = [fs.readFileSync(file, "utf8"), path.basename(path.resolve(file, "..")) === "library"];
  const source = hasCases ? program(text) : text;
  fs.writeFileSync(file.replace(/js$/, "abc"), compile(source));
  if (!hasCases) continue;
  const input = `"use strict"; const print = (...all) => console.log("%s", all.map(String).join(" ")); { ${source} }`;
  fs.writeFileSync(file.replace(/js$/, "expected"), execFileSync(process.execPath, [], { input, env: { TZ: "UTC" } }));
}
