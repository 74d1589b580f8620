// Text for spreadsheets, as core/export/csv.h writes it.

function withoutFormula(text: string): string {
    return /^(\s*[=+\-@]|[\t\r])/.test(text) ? `'${text}` : text;
}

function quoted(text: string): string {
    return `"${text.replaceAll('"', '""')}"`;
}

export function csvText(text: string): string {
    const cell = withoutFormula(text);
    return /[,;\t"\r\n]/.test(cell) ? quoted(cell) : cell;
}

export function clipboardCell(text: string): string {
    const cell = withoutFormula(text.trim().replace(/\s+/g, " "));
    return cell.startsWith('"') ? quoted(cell) : cell;
}
