// Unpacks what core/export/report/column_codec.cpp packs. docs/report.md has the layout.

const frameLength = 128;
const deltaFlag = 0x80;
const scaledKind = 0;
/** With seven bits left over from the number before, this many still fit a 31-bit integer. */
const bitsAtOnce = 24;

/** Whole numbers reach 2^53, beyond the bitwise operators, so they are put together by multiplying. */
class Reader {
    private position = 0;
    private pending = 0;
    private pendingBits = 0;

    constructor(private readonly bytes: string) {}

    byte(): number {
        return this.bytes.charCodeAt(this.position++);
    }

    unsigned(): number {
        let number = 0;
        for (let weight = 1; ; weight *= 0x80) {
            const byte = this.byte();
            number += (byte & 0x7f) * weight;
            if ((byte & 0x80) === 0) return number;
        }
    }

    integers(count: number): Float64Array {
        const numbers = new Float64Array(count);
        let previous = 0;
        for (let first = 0; first < count; first += frameLength) {
            const header = this.byte();
            const width = header & ~deltaFlag;
            const zigzag = this.unsigned();
            const base = zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
            const end = Math.min(count, first + frameLength);
            for (let index = first; index < end; index++) {
                previous = (header >= deltaFlag ? previous : 0) + base + this.wideBits(width);
                numbers[index] = previous;
            }
            this.pending = this.pendingBits = 0;
        }
        return numbers;
    }

    private wideBits(width: number): number {
        if (width <= bitsAtOnce) return this.bits(width);
        return this.bits(bitsAtOnce) + this.wideBits(width - bitsAtOnce) * (1 << bitsAtOnce);
    }

    private bits(width: number): number {
        for (; this.pendingBits < width; this.pendingBits += 8) this.pending |= this.byte() << this.pendingBits;
        const number = this.pending & ((1 << width) - 1);
        this.pending >>>= width;
        this.pendingBits -= width;
        return number;
    }
}

function readScaled(reader: Reader, count: number): Float64Array {
    const divisor = reader.unsigned();
    const step = reader.unsigned();
    const values = reader.integers(count);
    for (let index = 0; index < count; index++) values[index] = (values[index] * step) / divisor;
    const gapEdges = reader.integers(reader.unsigned());
    for (let edge = 0; edge < gapEdges.length; edge += 2) values.fill(NaN, gapEdges[edge], gapEdges.at(edge + 1));
    return values;
}

function readBits(reader: Reader, count: number): Float64Array {
    const high = reader.integers(count);
    const low = reader.integers(count);
    const word = new DataView(new ArrayBuffer(8));
    return high.map((half, index) => {
        word.setUint32(0, half);
        word.setUint32(4, low[index]);
        return word.getFloat64(0);
    });
}

export function decodeColumn(base64: string): Float64Array {
    const reader = new Reader(atob(base64));
    const count = reader.unsigned();
    return reader.byte() === scaledKind ? readScaled(reader, count) : readBits(reader, count);
}
