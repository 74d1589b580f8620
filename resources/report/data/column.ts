// Unpacks what core/export/report/column_codec.cpp packs. docs/report.md has the layout.

const frameLength = 128;
const chunkLength = 1024;
const constantForm = 0;
const scaledForm = 1;
/** With seven bits left over from the number before, this many still fit a 31-bit integer. */
const bitsAtOnce = 24;

/** Whole numbers reach 2^53, beyond the bitwise operators, so they are put together by multiplying. */
class Reader {
    private position = 0;
    private pending = 0;
    private pendingBits = 0;
    private readonly word = new DataView(new ArrayBuffer(8));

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

    signed(): number {
        const zigzag = this.unsigned();
        return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }

    double(): number {
        for (let place = 0; place < 8; place++) this.word.setUint8(place, this.byte());
        return this.word.getFloat64(0, true);
    }

    scaled(values: Float64Array): void {
        const divisor = this.unsigned();
        const step = this.unsigned();
        for (let first = 0; first < values.length; first += frameLength) {
            const [width, base, slope] = [this.byte(), this.signed(), this.signed()];
            const count = Math.min(values.length - first, frameLength);
            for (let place = 0; place < count; place++)
                values[first + place] = ((base + slope * place + this.wideBits(width)) * step) / divisor;
            this.pending = this.pendingBits = 0;
        }
        const gapBits = 8 * this.unsigned();
        for (let index = 0; index < gapBits; index++) if (this.bits(1) === 1) values[index] = NaN;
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

export function decodeColumn(base64: string): Float64Array {
    const reader = new Reader(atob(base64));
    const column = new Float64Array(reader.unsigned());
    for (let first = 0; first < column.length; first += chunkLength) {
        const values = column.subarray(first, first + chunkLength);
        const form = reader.byte();
        if (form === constantForm) values.fill(reader.double());
        else if (form === scaledForm) reader.scaled(values);
        else for (let index = 0; index < values.length; index++) values[index] = reader.double();
    }
    return column;
}
