// Reads the data blocks that cmd/internal/bundle and static.Page put into the page.

import type { Options, SourceFile } from "../api/views";

interface EncodedFile {
  name: string;
  data: string;
}

export interface Example {
  id: string;
  title: string;
  about: string;
  inputs: EncodedFile[];
  sources?: SourceFile[];
}

export function block(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

export const examples: Example[] = JSON.parse(block("examples"));

export function decodeFiles(files: EncodedFile[]): File[] {
  return files.map(({ name, data }) => new File([Uint8Array.fromBase64(data)], name));
}

/** Mirrors static.Preload. */
export interface Preload {
  files?: EncodedFile[];
  other?: EncodedFile[];
  sources?: SourceFile[];
  options?: Options;
  assume?: string[];
  /** A URL fragment. Only a demo that the page has saved has one. */
  view?: string;
}

function readPreload() {
  const {
    files = [],
    other = [],
    sources = [],
    view = "",
    ...request
  }: Preload = JSON.parse(block("preload") || "{}");
  return { files: decodeFiles(files), other: decodeFiles(other), sources, view, request };
}

/** What `ccgview open`, `ccgview page` or Save demo built in. */
export const preload = readPreload();
