// Which passages answer a query, in order.
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { WORD } from "./words.js";

const SMALL = new Set(`a about an and are between by can difference do does for from how i in is it my not of on or should
  the to use versus vs we what when which why with you`.split(/\s+/));
const IRREGULAR = { minima: "minimum", maxima: "maximum", matrices: "matrix" };
// Sections that mention a term without teaching it.
const RECAP = /^(summary|check-yourself|exercises|further-reading|bibliography)$/;
const SHORTEST_TO_CORRECT = 4;

const words = (text) => text.toLowerCase().match(WORD) ?? [];
const telling = (text) => words(text).filter((word) => !SMALL.has(word));
const stem = (word) => stemmer(IRREGULAR[word] ?? word.replace(/iz(e|ing|ation)/, "is$1"));
const key = (text) => telling(text).map(stem).join("");
const wordsOf = ({ title, blocks }) => [...new Set(words(`${title} ${blocks.join(" ")}`))];

function weight({ kind, id, page }) {
  if (kind === "dl" || RECAP.test(id)) return 0.3;
  return /\/\d/.test(page) ? 1 : 0.6; // A lecture's name begins with its number.
}

/** Gives a function from a query to `results`, the words that it `corrected`, and those that are `unknown`. */
export function searcher(passages) {
  const entries = passages.filter(({ names }) => names);
  const sectionOf = ({ explained: [page, id] = [] }) => passages.find((each) => each.page === page && (!id || each.id === id));
  const sections = new Map(entries.map((entry) => [entry, sectionOf(entry)]));
  const index = new MiniSearch({
    fields: ["title", "names", "text"],
    tokenize: telling,
    processTerm: stem,
    searchOptions: { boost: { title: 3, names: 2 }, boostDocument: (id) => weight(passages[id]) },
  });
  index.addAll(passages.map((passage, id) => ({
    id,
    title: passage.title,
    names: entries.filter((entry) => sections.get(entry) === passage).map(({ title }) => title).join(" "),
    text: passage.blocks.join(" "),
  })));

  const spellings = new Map([...new Set(passages.flatMap(wordsOf))].reverse().map((word) => [stem(word), word]));

  /** If the query is a term: the section that explains it, and its entry in the glossary. */
  function explained(query) {
    const entry = entries.find(({ names }) => names.some((name) => key(name) === key(query)));
    return [sections.get(entry), entry].filter(Boolean);
  }

  /** If the query is written as code, like one_hot or fit(): that function. */
  function documented(query) {
    const ending = `.${query.replace(/\(\)$/, "")}`;
    return passages.filter(({ kind, title }) => /[_.(]/.test(query) && kind === "dl" && `.${title}`.endsWith(ending));
  }

  /** The course's word for one that may be misspelt or half typed, if it has one. */
  function known(word) {
    if (index.search(word).length) return word;
    const [hit] = word.length < SHORTEST_TO_CORRECT ? [] : index.search(word, { prefix: true, fuzzy: 0.2 });
    return hit && spellings.get(hit.terms[0]);
  }

  return (query) => {
    const typed = telling(query).map((word) => [word, known(word)]);
    const meant = typed.map(([word, ours]) => ours ?? word).join(" ");
    const first = [...documented(query), ...explained(meant)];
    // A passage may lack some of a long query's words, since readers add ones that the course never uses.
    const all = index.search(meant);
    const most = Math.max(...all.map(({ terms }) => terms.length));
    const hits = all.filter(({ terms }) => terms.length === most || terms.length > typed.length / 2);
    const matched = new Map(hits.map(({ id, terms }) => [passages[id], terms]));
    // A section that never uses the reader's name for a term is opened at the course's name.
    const usual = telling(first.at(-1)?.names?.[0] ?? meant).map(stem);
    const results = [...new Set([...first, ...matched.keys()])].map((passage) => {
      const having = (stems = []) => wordsOf(passage).filter((word) => !SMALL.has(word) && stems.includes(stem(word)));
      const found = having(matched.get(passage));
      return { ...passage, found: found.length ? found : having(usual) };
    });
    return {
      results,
      corrected: typed.filter(([word, ours]) => ours && ours !== word),
      unknown: typed.filter(([, ours]) => !ours).map(([word]) => word),
    };
  };
}
