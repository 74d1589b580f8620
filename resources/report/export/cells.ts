// Text for spreadsheets, as core/export/csv.h writes it. tests/browser/texts.test.js holds it to that.

function withoutFormula(text: string): string {
    return /^(\p{White_Space}*[=+\-@]|[\t\r])/u.test(text) ? `'${text}` : text;
}

/** A tab or a line break would start another cell. */
export function onOneLine(text: string): string {
    return text
        .split(/\p{White_Space}/u)
        .filter(Boolean)
        .join(" ");
}

function quoted(text: string): string {
    return `"${text.replaceAll('"', '""')}"`;
}

export function csvText(text: string): string {
    const cell = withoutFormula(text);
    return /[,;\t"\r\n]/.test(cell) ? quoted(cell) : cell;
}

export function clipboardCell(text: string): string {
    const cell = withoutFormula(onOneLine(text));
    return cell.startsWith('"') ? quoted(cell) : cell;
}
