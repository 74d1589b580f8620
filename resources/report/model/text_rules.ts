// How names are searched and sorted, by the rules of core. tests/browser/texts.test.js holds them to it.

function containsWord(text: string, word: string): boolean {
    const isDigitAt = (at: number): boolean => /\d/.test(text.charAt(at));
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
        const end = at + word.length;
        if (!(isDigitAt(at) && isDigitAt(at - 1)) && !(isDigitAt(end - 1) && isDigitAt(end))) return true;
    }
    return false;
}

function hasNumberAfter(text: string, word: string): boolean {
    return text
        .split(`${word} `)
        .slice(1)
        .some((rest) => /^\d/.test(rest));
}

/**
 * Each word of the search occurs in the text or in its hidden names. A number matches a whole number of the text only,
 * and after a word that has a number of its own there, only that one.
 */
export function matchesSearch(text: string, search: string, hiddenNames = ""): boolean {
    const shown = text.toLowerCase();
    const words = search.toLowerCase().split(" ").filter(Boolean);
    return words.every((word, index) => {
        if (!/^\d+$/.test(word)) return containsWord(shown, word) || containsWord(hiddenNames.toLowerCase(), word);
        const noun = index > 0 ? words[index - 1] : "";
        return containsWord(shown, /^\D+$/.test(noun) && hasNumberAfter(shown, noun) ? `${noun} ${word}` : word);
    });
}

/** Orders runs of digits by value, so that "rank2" precedes "rank10", and all else by its code. */
export function naturalOrder(left: string, right: string): number {
    const byCode = (a: string, b: string): number => Number(a > b) - Number(a < b);
    const [ours, theirs] = [left, right].map((text) => Array.from(text.matchAll(/\d+|\D/g), ([part]) => part));
    for (let index = 0; index < Math.min(ours.length, theirs.length); index++) {
        const parts = [ours[index], theirs[index]];
        const areNumbers = parts.every((part) => /\d/.test(part));
        const [a, b] = areNumbers ? parts.map((part) => part.replace(/^0+/, "")) : parts;
        const order = (areNumbers ? a.length - b.length : 0) || byCode(a, b);
        if (order !== 0) return order;
    }
    return ours.length - theirs.length || byCode(left, right);
}
