// How a text is cut into words, on the search page and on the page that it leads to.
export const WORD = /[\p{L}\p{N}]+/gu;

/** Each word of `text` that is one of the lower-case `wanted`, as [start, end]. */
export function matches(text, wanted) {
  return [...text.matchAll(WORD)]
    .filter(([word]) => wanted.includes(word.toLowerCase()))
    .map(({ 0: word, index }) => [index, index + word.length]);
}

/** How many different wanted words `text` has. Forms of one word count once. */
export const variety = (text, wanted) => new Set(matches(text, wanted).map(([start, end]) => text.slice(start, end).toLowerCase().slice(0, 4))).size;

/** The first of the items whose text has the most of the wanted words, best side by side in a sentence. */
export function best(items, wanted, textOf = (item) => item) {
  const scores = items.map(textOf).map((text) => {
    const found = matches(text, wanted);
    const together = found.some(([start], i) => i && start - found[i - 1][1] === 1);
    return found.length && variety(text, wanted) + 0.5 * together + 0.2 * /[a-z]{2}[.:?]/.test(text);
  });
  const most = Math.max(0, ...scores);
  return most ? items[scores.indexOf(most)] : undefined;
}
