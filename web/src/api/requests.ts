// The table of requests in wasm/requests.go, with the types of ccg/engine/requests.go.

import type { Detail, Drawing, DrawRequest, MarkSubject, Marks, Timeline } from "./drawings";
import type {
  Allocation,
  Context,
  ContextDetail,
  FunctionDetail,
  FunctionRow,
  Input,
  Obstacle,
  Options,
  Overview,
  Scatter,
  Split,
  WhatIf,
} from "./views";

export interface Progress {
  step: string;
  done: number;
  total: number;
}

/** What is wrong, and what to do about it. Only the problem is always set. */
export interface Fault {
  file?: string;
  place?: string;
  problem: string;
  next?: string;
}

export interface Setting {
  name: string;
  help: string;
  type: "bool" | "uint" | "float";
  default: number | boolean;
  profileOnly: boolean;
}

export interface Loaded {
  inputs: Input[];
  added: boolean;
  waiting?: Fault;
}

export interface AnalyseRequest {
  options: Options;
  assume: string[];
}

export interface Window {
  offset: number;
  limit: number;
}

export interface Page<Row> {
  total: number;
  rows: Row[];
}

export interface ListQuery extends Window {
  search?: string;
  filter?: string;
  sort?: string;
}

export interface ContextQuery extends Window {
  allocation: number;
  copy?: number;
  obstacle?: string;
}

/** Each request's parameters and answer. */
export interface Requests {
  settings: [null, Setting[]];
  load: [{ replace: boolean }, Loaded];
  analyse: [AnalyseRequest, Overview];
  allocations: [ListQuery, Page<Allocation>];
  obstacles: [ListQuery, Page<Obstacle>];
  functions: [ListQuery, Page<FunctionRow>];
  contexts: [ContextQuery, Page<Context>];
  split: [number, Split];
  context: [number, ContextDetail];
  function: [number, FunctionDetail];
  whatIf: [string, WhatIf];
  scatter: [null, Scatter];
  draw: [DrawRequest, Drawing];
  timeline: [DrawRequest, Timeline];
  detail: [{ view: DrawRequest; id: string }, Detail];
  marks: [MarkSubject & { views: DrawRequest[] }, Marks];
  summaryJson: [null, string];
  reportDrawings: [null, string[]];
  report: [string[], string];
}

export type RequestName = keyof Requests;
export type Params<Name extends RequestName> = Requests[Name][0];
export type Answer<Name extends RequestName> = Requests[Name][1];
