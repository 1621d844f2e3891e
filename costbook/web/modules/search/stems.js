// The words of a text that a search goes by, and their stems.
import { stemmer } from "stemmer";
import { WORD } from "./words.js";

const SMALL = new Set(`a about an and are at be between but by can cannot could did difference do does for from get has have
  how i if in is it its just me my not of on or should so that the there this to use versus vs was we what when where
  which why will with would you your`.split(/\s+/));
const CONTRACTION = /\p{L}+n['’]t\b|(?<=\p{L})['’]\p{L}{1,2}\b/gu;
const SAME = new Map(Object.entries({ minima: "minimum", maxima: "maximum", matrices: "matrix", logarithm: "log", logarithms: "log" }));
const stems = new Map();

export const telling = (text) => (text.toLowerCase().replace(CONTRACTION, "").match(WORD) ?? []).filter((word) => !SMALL.has(word));

export function stem(word) {
  if (!stems.has(word)) stems.set(word, stemmer(SAME.get(word) ?? word.replace(/iz(e|ing|ation)/, "is$1")));
  return stems.get(word);
}

export const stemsOf = (text) => telling(text).map(stem);
