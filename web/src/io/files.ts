// The ways in which files come into the page.

import { compareWith, type OtherSide } from "../state/comparing";
import { openFiles } from "../state/opening";

/** The engine knows a file by its name, so one from a folder carries its path. */
function withPath(file: File, path: string): File {
  return path ? new File([file], path) : file;
}

/** Hidden files and folders within a folder are left out, as on the command line. */
function isVisible({ name }: File): boolean {
  return !name.includes("/.");
}

/** The order of objects decides the link. A browser lists a folder in any order, and the command by name. */
function inFolderOrder(files: File[]): File[] {
  const keyOf = ({ name }: File) => name.replaceAll("/", "\0");
  return files.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
let takePicked: (files: File[]) => void = openFiles;
picker.onchange = () => {
  const files = [...(picker.files ?? [])].map((file) => withPath(file, file.webkitRelativePath));
  // Otherwise choosing the same file again would be no change.
  picker.value = "";
  takePicked(picker.webkitdirectory ? inFolderOrder(files).filter(isVisible) : files);
};
document.body.append(picker);

interface Picking {
  add?: boolean;
  compare?: OtherSide;
  folder?: boolean;
}

export function pickFiles({ add = false, compare, folder = false }: Picking = {}) {
  takePicked = (files) => (compare ? compareWith(files, compare) : openFiles(files, add));
  picker.webkitdirectory = folder;
  picker.click();
}

export function openText(text: string) {
  if (text.trim()) openFiles([new File([text], "pasted text")]);
}

/** The dropped files, with those in dropped folders. Call it during the event: the items expire after it. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return item.getAsFile() ?? [];
    // Chromium can't read entries in a page from file://, and only Chromium has handles.
    const files =
      item.getAsFileSystemHandle?.().then((handle) => filesInHandle(handle, handle.name)) ??
      filesInEntry(entry);
    return files.then(inFolderOrder);
  });
  return (await Promise.all(found)).flat().filter(isVisible);
}

async function filesInHandle(handle: FileSystemHandle, path: string): Promise<File[]> {
  if (handle instanceof FileSystemFileHandle) return [withPath(await handle.getFile(), path)];
  const children = await Array.fromAsync((handle as FileSystemDirectoryHandle).values());
  return (await Promise.all(children.map((child) => filesInHandle(child, `${path}/${child.name}`)))).flat();
}

async function filesInEntry(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [withPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    // A reader gives a hundred entries or so at a time.
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return (await Promise.all(entries.map(filesInEntry))).flat();
    entries.push(...some);
  }
}
