// Compresses standard input for cmd/internal/bundle. Go's own zstd packages leave the engine a third larger.

import { buffer } from "node:stream/consumers";
import { Zstd } from "@hpcc-js/wasm-zstd";

const LEVEL = 19;

const zstd = await Zstd.load();
process.stdout.write(zstd.compress(await buffer(process.stdin), LEVEL));
