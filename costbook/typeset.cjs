// MathJax under Node, for formulas.py: one page's formulas come in as JSON, and go out set.
require("node:v8").setFlagsFromString("--no-opt"); // A page is over before optimising could pay.
const { mathjax, settings, formulas } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const { loader = {}, tex = {}, chtml = {} } = settings;

const JOINS = { msup: ["^"], msub: [""], msubsup: ["", "^"], mfrac: ["/"] };
const ACCENTS = { "^": "\u0302", "¯": "\u0304", "~": "\u0303" };
const grouped = (part) => (/^(.{1,2}|\(.*\))$/u.test(part) ? part : `(${part})`);

/** A formula as a line of text, for the excerpts of a search. */
function plain(node) {
  if (node.isToken) return node.getText().replace("\u2061", " ").replace(/^[=<>≤≥≈→∈]$/, " $& ");
  const parts = node.childNodes.map(plain);
  const [first, ...rest] = parts;
  if (node.kind === "msqrt") return `√${grouped(first)}`;
  if (node.kind === "mover") return first + (ACCENTS[rest[0]] ?? "");
  if (!JOINS[node.kind]) return parts.join("");
  const tail = rest.map((part, i) => JOINS[node.kind][i] + grouped(part)).join("");
  return (node.kind === "mfrac" ? grouped(first) : first) + tail;
}

async function main() {
  let parsed;
  const MathJax = await require(mathjax).init({
    loader: {
      load: ["input/tex-full", "output/chtml", "a11y/assistive-mml", ...(loader.load ?? [])],
      versionWarnings: false,
    },
    // Left to itself, MathJax would draw a fault in red and carry on.
    tex: {
      ...tex,
      packages: { "[+]": tex.packages?.["[+]"] ?? [], "[-]": ["noundefined", "noerrors"] },
      formatError(_, error) { throw error; },
    },
    chtml: { ...chtml, matchFontHeight: false },
  });
  const { adaptor, input } = MathJax.startup;
  input[0].postFilters.add(({ data }) => { parsed = data.root; });
  const set = formulas.map(([source, display]) => {
    try {
      return { html: adaptor.outerHTML(MathJax.tex2chtml(source, { display })), text: plain(parsed) };
    } catch (error) {
      return { error: error.message };
    }
  });
  console.log(JSON.stringify({ set, styles: adaptor.textContent(MathJax.chtmlStylesheet()) }));
}

main();
