// @ts-nocheck: the project has no types for Node.
// Runs the built worker in a folder on the requests from standard input. It writes what was said of
// each, and how many regions were compiled.

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const read = (name) => readFileSync(`${process.argv[2]}/${name}`);
const { first, requests } = JSON.parse(readFileSync(0));
const said = [];
let regions = 0;

function sendNext() {
  if (said.length < requests.length) self.onmessage({ data: requests[said.push([]) - 1] });
  else process.stdout.write(JSON.stringify({ said, regions }), () => process.exit(0));
}

function fail(error) {
  console.error(error);
  process.exit(1);
}

Object.assign(globalThis, {
  self: globalThis,
  fetch: async (name) => new Response(read(name)),
  reportError: fail,
  postMessage(messages) {
    said.at(-1).push(...messages);
    if (messages.some(({ type }) => type === "crashed")) fail({ first, requests, messages });
    if (messages.some(({ type }) => type === "reply")) sendNext();
  },
});
// The worker only warns of a module that is refused.
console.warn = fail;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    regions += 1;
  }
};

runInThisContext(read("worker.js").toString());
self.onmessage({ data: first });
sendNext();
