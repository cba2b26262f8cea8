// Runs the WebAssembly module in turns, between which the page's messages get through.

import type { Crash } from "./engine";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  buffer(length: number): number;
  turn(): number;
}

interface Turn {
  messages: unknown[];
  pause: number | null;
}

const inbox: unknown[] = [];
// A timer would wait 4 ms between turns, and far longer in a hidden tab.
const alarm = new MessageChannel();
let isAlarmSet = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let module: Exports | undefined;
let panic: string | undefined;

function bytes({ memory }: Exports, address: number, length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory.buffer, address, length);
}

function takeTurn(exports: Exports): Turn {
  const given = new TextEncoder().encode(JSON.stringify(inbox.splice(0), wellFormed));
  bytes(exports, exports.buffer(given.length), given.length).set(given);
  const length = exports.turn();
  return JSON.parse(new TextDecoder().decode(bytes(exports, exports.buffer(length), length)));
}

/** JavaScript's strings may hold half of a character, and Rust's may not. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

function wake(): void {
  if (!isAlarmSet) alarm.port2.postMessage(null);
  isAlarmSet = true;
}

function crash(error: unknown): Crash {
  // When an allocation fails, Rust traps with no panic.
  const isFull = panic === undefined && /unreachable/.test(String(error));
  const sentence = isFull
    ? "This needs more memory than Stackbook has in a browser."
    : `This is a bug in Stackbook, not in your program (${panic ?? error}).`;
  return { type: "crashed", sentence, isFull, hasStarted: true };
}

alarm.port1.onmessage = () => {
  isAlarmSet = false;
  clearTimeout(timer);
  if (!module) return;
  try {
    const { messages, pause } = takeTurn(module);
    if (messages.length > 0) postMessage(messages);
    if (pause === 0) wake();
    else if (pause !== null) timer = setTimeout(wake, pause);
  } catch (error) {
    module = undefined;
    postMessage([crash(error)]);
  }
};

self.onmessage = ({ data }) => {
  inbox.push(data);
  wake();
};

function running(): Exports {
  if (!module) throw new Error("The module is not running.");
  return module;
}

/** What the module imports. */
const host = {
  now: () => performance.timeOrigin + performance.now(),
  panicked(address: number, length: number): void {
    panic = new TextDecoder().decode(bytes(running(), address, length));
  },
  reserve_functions: (count: number) => running().__indirect_function_table.grow(count),
  /** Compiled code works on the module's memory, and puts its functions in the reserved places. */
  instantiate(address: number, length: number): boolean {
    const main = { memory: running().memory, table: running().__indirect_function_table };
    try {
      new WebAssembly.Instance(new WebAssembly.Module(bytes(running(), address, length)), { main });
      return true;
    } catch (refusal) {
      console.warn(refusal);
      return false;
    }
  },
};

async function load(): Promise<void> {
  // Compiling while it arrives would need the server to know WebAssembly's media type.
  const response = await fetch("stackbook.wasm");
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { host });
  module = instance.exports as unknown as Exports;
  wake();
}

load().catch(reportError);
