// Which passages answer a query, in order.
import MiniSearch from "minisearch";
import { stem, stemsOf, telling } from "./stems.js";

// Sections that mention a term without teaching it.
const RECAP = /^(summary|check-yourself|exercises|further-reading|bibliography)$/;
const SHORTEST_TO_CORRECT = 4;

const key = (text) => stemsOf(text).join("");
const textOf = ({ blocks, code }) => [...blocks, ...code].join(" ");
const wordsOf = (passage) => [...new Set(telling(`${passage.title} ${textOf(passage)}`))];

function weight({ kind, id, page }) {
  if (kind !== "section" || RECAP.test(id)) return 0.3;
  return /\/\d/.test(page) ? 1 : 0.6; // A lecture's name begins with its number.
}

/** The largest share of the stems that one sentence has. */
function closeness({ title, blocks }, stems) {
  const sentences = [title, ...blocks.flatMap((block) => block.split(/[.?] /))].map(stemsOf);
  return Math.max(...sentences.map((sentence) => stems.filter((each) => sentence.includes(each)).length)) / stems.length;
}

/** Gives a function from a query to `results`, the words that it `corrected`, and those that are `unknown`. */
export function searcher(passages) {
  const entries = passages.filter(({ names }) => names);
  const sectionOf = ({ explained: [page, id] = [] }) =>
    passages.find((each) => each.page === page && (!id || each.id === id || each.labels?.includes(id)));
  const sections = new Map(entries.map((entry) => [entry, sectionOf(entry)]));
  const termsOf = (passage) => entries.filter((entry) => sections.get(entry) === passage).flatMap(({ names }) => names);
  const spellings = new Map([...new Set(passages.flatMap(wordsOf))].reverse().map((word) => [stem(word), word]));
  const index = new MiniSearch({
    fields: ["title", "terms", "text", "lecture"],
    tokenize: telling,
    processTerm: stem,
    searchOptions: { boost: { title: 3, terms: 2, lecture: 0.5 }, boostDocument: (id) => weight(passages[id]) },
  });
  index.addAll(passages.map((passage, id) => ({
    id,
    title: passage.title,
    terms: termsOf(passage).join(" "),
    text: textOf(passage),
    lecture: passages.find(({ page }) => page === passage.page).title,
  })));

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

  /** Whether the stems hold a whole name of the passage: its title, or a term that it explains. */
  function named(passage, stems) {
    return [passage.title, ...termsOf(passage)].map(stemsOf).some((name) => name.length && name.every((each) => stems.includes(each)));
  }

  /** A passage may lack some of a long query's words, since readers add ones that the course never uses. */
  function ranked(query) {
    const stems = [...new Set(stemsOf(query))];
    // The lecture's title may lift a passage, but cannot be its only match.
    const hits = index.search(query, { filter: ({ match }) => Object.values(match).flat().some((field) => field !== "lecture") });
    const enough = Math.min(Math.max(...hits.map(({ terms }) => terms.length)), (stems.length + 1) / 2);
    return hits.map((hit) => ({ ...hit, passage: passages[hit.id] }))
      .filter(({ passage, terms }) => terms.length >= enough || named(passage, stems))
      .map((hit) => ({ ...hit, score: hit.score * (1 + closeness(hit.passage, stems) ** 2) }))
      .sort((a, b) => b.score - a.score);
  }

  /** The course's word for one that may be misspelt or half typed, if it has one. */
  function known(word) {
    if (spellings.has(stem(word))) return word;
    const [hit] = word.length < SHORTEST_TO_CORRECT ? [] : index.search(word, { prefix: true, fuzzy: 0.2 });
    return spellings.get(hit?.terms[0]);
  }

  return (query) => {
    const typed = telling(query).map((word) => [word, known(word)]);
    const meant = typed.map(([word, ours]) => ours ?? word).join(" ");
    const first = [...documented(query), ...explained(meant)];
    const matched = new Map(ranked(meant).map(({ passage, terms }) => [passage, terms]));
    // A section that never uses the reader's name for a term is opened at the course's name.
    const usual = stemsOf(first.at(-1)?.names?.[0] ?? meant);
    const results = [...new Set([...first, ...matched.keys()])].map((passage) => {
      const having = (stems = []) => wordsOf(passage).filter((word) => stems.includes(stem(word)));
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
