// Print in the light theme with everything unfolded, and put both back afterwards.
let restore = null;
const PAPER = 43; // the least width of the text on paper, in rem, less the padding of a box

/** An element's least width, in the type size of `scale`. */
function breadth(element, scale) {
  const { style } = element, { width } = style;
  for (const earlier of ["--fit", "--ems"]) style.removeProperty(earlier);
  style.width = "min-content";
  const pixels = element.scrollWidth;
  style.width = width;
  return pixels / parseFloat(getComputedStyle(scale).fontSize);
}

/** Tell the styles how far tables and equations must shrink, since paper cannot scroll. */
function measure() {
  for (const table of document.querySelectorAll("article table")) {
    const rems = breadth(table, document.documentElement);
    if (rems > PAPER) table.style.setProperty("--fit", PAPER / rems);
  }
  for (const equation of document.querySelectorAll("article div.math mjx-math:not(table *)"))
    equation.style.setProperty("--ems", breadth(equation, equation));
}

function printing(begins) {
  if (begins === Boolean(restore)) return;
  if (!begins) return restore();
  const { dataset } = document.documentElement, { theme } = dataset;
  const folded = [...document.querySelectorAll("article details:not([open])")];
  folded.forEach((box) => (box.open = true));
  measure();
  dataset.theme = "light";
  restore = () => {
    folded.forEach((box) => (box.open = false));
    dataset.theme = theme;
    restore = null;
  };
}

addEventListener("beforeprint", () => printing(true));
addEventListener("afterprint", () => printing(false));
matchMedia("print").addEventListener("change", ({ matches }) => printing(matches));
