// Reads the data out of the page. The script runs while the browser is still reading the blocks behind it.

import { decodeColumn } from "./column";
import type { Payload } from "./payload";
import type { ColumnPlace } from "./references";

const mostCachedValues = 16_000_000;
const pollMilliseconds = 8;

/** In order of last use. */
const cache = new Map<string, Float64Array>();
let cachedValues = 0;

function storedText(id: string): string | undefined {
    const element = document.getElementById(id);
    // Only what follows an element shows that all of it has been read.
    return element?.nextSibling ? element.textContent : undefined;
}

function requiredText(id: string): string {
    const text = storedText(id);
    if (text === undefined) throw new Error("This report is cut short. Ask for the file again.");
    return text;
}

export async function readPayload(): Promise<Payload> {
    const text = atob(requiredText("index"));
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    const inflater = new DecompressionStream("deflate");
    const inflated = new Response(bytes).body?.pipeThrough(inflater);
    return (await new Response(inflated).json()) as Payload;
}

/** From then on, readColumn() has these columns. */
export async function whenStored(places: readonly ColumnPlace[]): Promise<void> {
    const last = places.reduce((highest, [block]) => Math.max(highest, block), 0);
    while (document.readyState === "loading" && storedText(`block-${last}`) === undefined)
        await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
}

export function readColumn([block, begin, end]: ColumnPlace): Float64Array {
    const key = `${block}:${begin}`;
    const values = cache.get(key) ?? decodeColumn(requiredText(`block-${block}`).slice(begin, end));
    if (!cache.delete(key)) cachedValues += values.length;
    for (const [oldKey, old] of cache) {
        if (cachedValues <= mostCachedValues) break;
        cache.delete(oldKey);
        cachedValues -= old.length;
    }
    cache.set(key, values);
    return values;
}
