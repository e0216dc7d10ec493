/** JSON values side by side in one buffer. A large catalog costs little memory this way, and loads with no parsing. */
export interface Rows {
  bytes: Uint8Array;
  ends: Uint32Array;
}

export class RowWriter {
  private buffer = Buffer.allocUnsafeSlow(1 << 16);
  private readonly ends: number[] = [];

  add(value: unknown): void {
    const text = JSON.stringify(value) ?? "";
    const start = this.ends.at(-1) ?? 0;
    if (start + text.length * 3 > this.buffer.length) {
      const grown = Buffer.allocUnsafeSlow(Math.ceil((start + text.length * 3) * 1.5));
      this.buffer.copy(grown, 0, 0, start);
      this.buffer = grown;
    }
    this.ends.push(start + this.buffer.write(text, start));
  }

  finish(): Rows {
    return { bytes: new Uint8Array(this.buffer.subarray(0, this.ends.at(-1) ?? 0)), ends: Uint32Array.from(this.ends) };
  }
}

const decoder = new TextDecoder();

export const hasRow = ({ ends }: Rows, position: number) => (ends[position] ?? 0) > (ends[position - 1] ?? 0);

export function rowAt<Row>({ bytes, ends }: Rows, position: number): Row | undefined {
  const text = decoder.decode(bytes.subarray(ends[position - 1] ?? 0, ends[position] ?? 0));
  return text ? JSON.parse(text) : undefined;
}
