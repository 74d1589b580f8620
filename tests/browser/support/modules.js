// Runs the page's calculations in Node, where many cases cost little.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "./program.js";

/** The exports of these modules of resources/report. */
export function pageModules(...names) {
    const contents = names.map((name) => `export * from "./resources/report/${name}";`).join("");
    const bundle = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, format: "esm", write: false });
    return import(`data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`);
}

export function payloadOf(report) {
    const [, index] = /id="index">([^<]*)/.exec(readFileSync(report, "utf8"));
    return JSON.parse(inflateSync(Buffer.from(index, "base64")));
}
