// Of these, only `often` runs enough to be compiled.
function once() { return 1; }
function often(x) { return x + 1; }
function run() { return Array.from({ length: 500 }, often).length + once(); }
