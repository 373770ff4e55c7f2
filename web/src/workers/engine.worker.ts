// Runs the Go engine. cmd/internal/bundle puts Go's wasm_exec.js in front of this script.

import { decompress } from "fzstd";
import type { Fault } from "../api/requests";
import { fromSevenBits } from "./packed";
import type { EngineMessage, Reply } from "./protocol";
import { FileStreamer } from "./reader";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
/** Defined by wasm/main.go. It takes JSON, and gives JSON to ccgviewHost.answer. */
declare function ccgviewRequest(name: string, params: string, files: File[]): void;

const PROGRESS_INTERVAL_MS = 150;
/** 1 GiB, in pages of 64 KiB. */
const RESERVED_PAGES = 16_384;

const go = new Go();
const reader = new FileStreamer();
let goOutput = "";
let lastProgress = { step: "", total: 0, time: 0 };

function reply(message: Reply) {
  postMessage(message);
}

/** What wasm/ calls. */
const ccgviewHost = {
  read(file: File, offset: number, resume: (bytes: Uint8Array | null) => void) {
    reader.read(file, offset).then(resume).catch(crash);
  },
  answer(text: string) {
    reader.release();
    reply(JSON.parse(text, nullAsEmptyList));
  },
  progress(step: string, done: number, total: number) {
    const time = performance.now();
    // A step with a total may be renamed thousands of times, once for each file.
    const goesOn = total > 0 ? total === lastProgress.total : step === lastProgress.step;
    if (goesOn && time - lastProgress.time < PROGRESS_INTERVAL_MS) return;
    lastProgress = { step, total, time };
    reply({ progress: { step, done, total } });
  },
};

async function start(module: string) {
  ccgviewHost.progress("Starting", 0, 0);
  Object.assign(globalThis, { ccgviewHost });
  // Go prints why it dies and exits without throwing, so its output is the only witness.
  fs.writeSync = (_, bytes) => {
    goOutput += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  const wasm = decompress(fromSevenBits(module)) as Uint8Array<ArrayBuffer>;
  const { instance } = await WebAssembly.instantiate(wasm, go.importObject);
  reserve(instance.exports.mem as WebAssembly.Memory);
  go.run(instance).then(() => crash("exit"), crash);
}

/** Go grows its memory in small steps, and each costs a collection in JavaScript. Unused pages cost nothing. */
function reserve(memory: WebAssembly.Memory) {
  try {
    memory.grow(RESERVED_PAGES);
  } catch {
    // Go then takes what there is, as it needs it.
  }
}

function crashFault(cause: unknown): Fault {
  const said = goOutput || String(cause);
  if (/out of memory|cannot allocate/i.test(said)) {
    return {
      problem: "the page ran out of memory",
      next: "A browser gives the analysis at most 4 GiB. The command has no such limit, so run `ccgview summary` or `ccgview report` on these files.",
    };
  }
  return {
    problem: `the analysis stopped unexpectedly (${said.split("\n", 1)[0]})`,
    next: "This is a bug in ccgview, so please report it. Meanwhile, try `ccgview summary` on the same files.",
  };
}

function crash(cause: unknown) {
  console.error(goOutput, cause);
  reply({ crash: crashFault(cause) });
}

/** Go writes an empty slice as null, and leaves out everything else that is absent. */
function nullAsEmptyList(_key: string, value: unknown) {
  return value ?? [];
}

addEventListener("message", async ({ data }: MessageEvent<EngineMessage>) => {
  try {
    if (data.module) await start(data.module);
    ccgviewRequest(data.name, JSON.stringify(data.params), data.files);
  } catch (cause) {
    crash(cause);
  }
});
