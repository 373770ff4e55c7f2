declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each read is a round trip to the browser's process. In pieces this large, a file is read three times faster. */
const READ_AHEAD = 16 << 20;

/** Reads slices of files for the engine, and reads ahead while it goes straight through one. */
export class SliceReader {
  private held?: { file: File; start: number; bytes: Uint8Array };

  /** Returns null if the file can no longer be read. */
  read(file: File, start: number, wantedEnd: number): Uint8Array | null {
    const end = Math.min(wantedEnd, file.size);
    const held = this.held?.file === file ? this.held : undefined;
    const continues = held && held.start <= start && start <= held.start + held.bytes.length;
    if (continues && end <= held.start + held.bytes.length) {
      return held.bytes.subarray(start - held.start, end - held.start);
    }
    try {
      const slice = file.slice(start, continues ? Math.max(end, start + READ_AHEAD) : end);
      this.held = { file, start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice)) };
      return this.held.bytes.subarray(0, end - start);
    } catch {
      return null;
    }
  }

  release() {
    this.held = undefined;
  }
}
