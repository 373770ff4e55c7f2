import type { Fault, Progress } from "../api/requests";

/** A worker answers each message with any number of progress reports and then one of the others. */
export type Reply =
  | { progress: Progress }
  | { value: unknown }
  | { error: Fault }
  /** The worker can't go on, and must be replaced. */
  | { crash: Fault };

export interface EngineMessage {
  /** The packed WebAssembly module, in a worker's first message only. */
  module?: string;
  name: string;
  params: unknown;
  files: File[];
}
