// Fails where the page's styles, as they are bundled, use what a browser of package.json's list lacks.

import { readFileSync } from "node:fs";
import doiuse from "doiuse";
import { buildSync } from "esbuild";
import postcss from "postcss";

const browsers = JSON.parse(readFileSync("package.json", "utf8")).browserslist;
const [bundle] = buildSync({
    entryPoints: ["resources/report/style/index.css"],
    bundle: true,
    write: false,
    target: browsers.map((browser) => browser.replace(" ", "")),
}).outputFiles;

function report({ featureData, usage }) {
    if (!featureData.missing) return;
    console.error(`${featureData.missing} lacks ${featureData.title}: ${usage.toString().split("\n")[0]}`);
    process.exitCode = 1;
}

// Safari on a desktop has neither scroll anchoring nor a touch screen, so there is nothing for these to switch off.
const ignore = ["css-overflow-anchor", "css-touch-action"];

await postcss(doiuse({ browsers, ignore, onFeatureUsage: report })).process(bundle.text, { from: undefined });
