import { h } from "../ui/dom";

/** The browser reads the blob some time after the click. */
const blobLifetimeMilliseconds = 60_000;

export function download(name: string, contents: Blob | string): void {
    const url = URL.createObjectURL(new Blob([contents]));
    h("a", { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), blobLifetimeMilliseconds);
}

export function jsonText(value: unknown): string {
    return `${JSON.stringify(value, null, 2)}\n`;
}
