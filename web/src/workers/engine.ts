import type { Answer, Params, RequestName } from "../api/requests";
import { block } from "../io/builtin";
import type { EngineMessage } from "./protocol";
import { WorkerQueue } from "./queue";

export const engineQueue = new WorkerQueue(async () => block("engine-worker"));

/** Sends a request to the engine. Only a job of engineQueue may call it. */
export function call<Name extends RequestName>(name: Name, params: Params<Name>, files: File[] = []) {
  const module = engineQueue.fresh ? block("engine") : undefined;
  return engineQueue.send({ module, name, params, files } satisfies EngineMessage) as Promise<Answer<Name>>;
}
