// The ways in which files come into the page.

import { openFiles } from "../state/session";

/** The engine knows a file by its name, so one from a folder carries its path. */
function withPath(file: File, path: string): File {
  return path ? new File([file], path) : file;
}

/** Hidden files and folders within a folder are left out, as on the command line. */
function isVisible({ name }: File): boolean {
  return !name.includes("/.");
}

export function pickFiles({ add = false, folder = false } = {}) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])].map((file) => withPath(file, file.webkitRelativePath));
    openFiles(files.filter(isVisible), add);
  };
  input.click();
}

export function openText(text: string) {
  if (text.trim()) openFiles([new File([text], "pasted text")]);
}

/** The dropped files, with those in dropped folders. Call it during the event: the items expire after it. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat().filter(isVisible);
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [withPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    // A reader gives a hundred entries or so at a time.
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return (await Promise.all(entries.map(filesUnder))).flat();
    entries.push(...some);
  }
}
