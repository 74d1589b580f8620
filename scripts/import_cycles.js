// Fails where the page's modules import each other in a ring. Imports of types count too, which ESLint's rule skips.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import typescript from "typescript";

const visited = new Set();

function visit(file, importers) {
    if (importers.includes(file)) {
        console.error(`import cycle: ${[...importers.slice(importers.indexOf(file)), file].join(" -> ")}`);
        process.exitCode = 1;
    }
    if (visited.has(file)) return;
    visited.add(file);
    for (const { fileName } of typescript.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
        if (/^\..*\/\w+$/.test(fileName)) visit(`${join(dirname(file), fileName)}.ts`, [...importers, file]);
    }
}

visit("resources/report/main.ts", []);
