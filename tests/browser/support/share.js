import lzString from "lz-string";
import { clipboard, drawn, press } from "./page.js";

export async function shareFragment(page) {
    await press(page, "Copy share link");
    return new URL(await clipboard(page)).hash;
}

export function fragmentOf(state) {
    return `#v1.${lzString.compressToEncodedURIComponent(JSON.stringify(state))}`;
}

export async function sharedState(page) {
    const packed = (await shareFragment(page)).replace("#v1.", "").replaceAll("_", "+");
    return JSON.parse(lzString.decompressFromEncodedURIComponent(packed));
}

/** Zooms to an exact range, which a drag cannot. */
export async function zoomedTo(page, zoom) {
    const fragment = fragmentOf({ ...(await sharedState(page)), zoom });
    await page.evaluate(async (hash) => {
        location.hash = hash;
        await new Promise((resolve) => addEventListener("hashchange", resolve));
    }, fragment);
    await drawn(page);
    return page;
}
