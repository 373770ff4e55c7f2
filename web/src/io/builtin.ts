// Reads the data blocks that cmd/internal/bundle and static.Page put into the page.

import type { Options } from "../api/views";

interface EncodedFile {
  name: string;
  data: string;
}

export interface Example {
  id: string;
  title: string;
  about: string;
  inputs: EncodedFile[];
}

export function block(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

export const examples: Example[] = JSON.parse(block("examples"));

export function decodeFiles(files: EncodedFile[]): File[] {
  return files.map(({ name, data }) => new File([Uint8Array.fromBase64(data)], name));
}

function readPreload() {
  const { files = [], options = {} }: { files?: EncodedFile[]; options?: Options } = JSON.parse(
    block("preload") || "{}",
  );
  return { files: decodeFiles(files), options };
}

/** What `ccgview open` or `ccgview page` built in. */
export const preload = readPreload();
