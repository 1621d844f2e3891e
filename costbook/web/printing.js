// Print in the light theme with everything unfolded, and put both back afterwards.
let restore = null;
const PAPER = 43; // the least width of the text on paper, in rem, less room for an equation's number

/** Tell the styles how far a table or an equation must shrink, since paper cannot scroll. */
function measure(element) {
  const { style } = element, { width } = style;
  style.removeProperty("--fit");
  style.width = "min-content";
  const rems = element.scrollWidth / parseFloat(getComputedStyle(document.documentElement).fontSize);
  style.width = width;
  if (rems > PAPER) style.setProperty("--fit", PAPER / rems);
}

function printing(begins) {
  if (begins === Boolean(restore)) return;
  if (!begins) return restore();
  const { dataset } = document.documentElement, { theme } = dataset;
  const folded = [...document.querySelectorAll("article details:not([open])")];
  folded.forEach((box) => (box.open = true));
  document.querySelectorAll("article :is(table, div.math mjx-math)").forEach(measure);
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
