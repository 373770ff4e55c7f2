import { signal } from "@preact/signals";
import type { Fault, Progress } from "../api/requests";
import type { Reply } from "./protocol";

/** A failure that the user should read. */
export class FaultError extends Error {
  constructor(
    readonly fault: Fault,
    /** The worker was lost, and with it all that it held. */
    readonly fatal = false,
  ) {
    super(fault.problem);
  }
}

/** The end of a job that was cancelled, or replaced by a newer one. */
export class Cancelled extends Error {}

export function faultOf(error: unknown): Fault {
  if (error instanceof Cancelled) return { problem: "this was cancelled" };
  return error instanceof FaultError ? error.fault : { problem: String(error) };
}

interface Job {
  lane: unknown;
  rank: number;
  run(): Promise<void>;
  drop(): void;
}

/**
 * Gives a worker one job at a time. Each job waits in a lane, where a newer one replaces it, so
 * the worker never falls behind the user. A lost worker is replaced by the next message.
 */
export class WorkerQueue {
  readonly progress = signal<Progress | undefined>(undefined);
  private scriptUrl?: Promise<string>;
  private worker?: Worker;
  private fail?: (error: Error) => void;
  private readonly waiting = new Map<unknown, Job>();
  private draining = false;
  private running?: { lane: unknown; since: number };

  constructor(private readonly script: () => Promise<BlobPart>) {}

  /** Whether the next message goes to a new worker. */
  get fresh(): boolean {
    return !this.worker;
  }

  /** Runs a job, which has the worker to itself until it ends. Lower ranks go first. */
  enqueue<T>(lane: unknown, work: () => Promise<T>, rank = 0): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.get(lane)?.drop();
      this.waiting.set(lane, {
        lane,
        rank,
        run: () => work().then(resolve, reject),
        drop: () => reject(new Cancelled()),
      });
      // One change of the view asks several things, and they are ranked together.
      if (!this.draining) queueMicrotask(() => this.drain());
      this.draining = true;
    });
  }

  /** How long the lane's job has had the worker, in milliseconds. */
  runningFor(lane: unknown): number {
    return this.running && this.running.lane === lane ? performance.now() - this.running.since : 0;
  }

  /** Sends one message on behalf of the running job. */
  async send(message: unknown): Promise<unknown> {
    // With no await, the message leaves before the page renders the last answer.
    const worker = this.worker ?? (await this.start());
    return new Promise((resolve, reject) => {
      this.fail = reject;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) this.progress.value = data.progress;
        else if ("value" in data) resolve(data.value);
        else if ("error" in data) reject(new FaultError(data.error));
        else this.stop(new FaultError(data.crash, true));
      };
      worker.onerror = ({ message }) => {
        const next = "Use a current version of Chrome, Firefox or Safari.";
        this.stop(
          new FaultError({ problem: `the browser could not run the analysis (${message})`, next }, true),
        );
      };
      worker.postMessage(message);
    });
  }

  /** Ends the worker, which is the only way to interrupt it, and fails the running job. */
  stop(error: Error = new Cancelled()) {
    this.worker?.terminate();
    this.worker = undefined;
    this.fail?.(error);
  }

  /** Stops the running job and drops those that wait. */
  cancelAll() {
    for (const job of this.waiting.values()) job.drop();
    this.waiting.clear();
    this.stop();
  }

  private async start(): Promise<Worker> {
    this.scriptUrl ??= this.script().then((code) =>
      URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
    );
    this.worker = new Worker(await this.scriptUrl);
    return this.worker;
  }

  private async drain() {
    while (this.waiting.size > 0) {
      const { lane, run } = [...this.waiting.values()].reduce((a, b) => (b.rank < a.rank ? b : a));
      this.waiting.delete(lane);
      this.running = { lane, since: performance.now() };
      await run();
      this.progress.value = undefined;
    }
    this.running = undefined;
    this.draining = false;
  }
}
