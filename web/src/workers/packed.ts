/** Undoes sevenBitText in cmd/internal/bundle. */
export function fromSevenBits(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.floor((text.length * 7) / 8));
  let [held, count, length] = [0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    held = (held << 7) | (text.charCodeAt(index) & 0x7f);
    count += 7;
    if (count >= 8) {
      count -= 8;
      bytes[length++] = held >> count;
    }
  }
  return bytes;
}
