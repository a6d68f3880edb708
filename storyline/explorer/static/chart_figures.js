// Shows the figures that a chart holds in its marks' titles to those with no mouse to hover:
// tap a mark, or focus the chart and use the arrow keys.

const readout = Object.assign(document.createElement("p"), { className: "readout", role: "status" });
let current = null;
let touched = false;

const chartOf = (element) => element.closest?.("[data-chart]");
const marksOf = (chart) => [...chart.querySelectorAll("title")].map((title) => title.parentNode);
const addressOf = (mark) => mark.closest("a[href]")?.getAttribute("href");

export function prepareCharts() {
  for (const chart of document.querySelectorAll("main :not(svg) > svg:has(title)")) {
    if (chart.parentNode.closest("svg")) continue;
    chart.dataset.chart = "";
    chart.tabIndex = 0;
    chart.ariaKeyShortcuts = "ArrowLeft ArrowRight Home End";
  }
}

function show(mark) {
  current?.classList.remove("current");
  current = mark;
  if (!mark) return readout.remove();
  mark.classList.add("current");
  readout.textContent = mark.querySelector("title").textContent;
  if (touched && addressOf(mark)) {
    const link = { href: addressOf(mark), textContent: "Open" };
    readout.append(" ", Object.assign(document.createElement("a"), link));
  }
  const figure = chartOf(mark).closest("figure") ?? chartOf(mark);
  if (figure.previousElementSibling !== readout) figure.before(readout);
}

// A year's columns are thinner than a finger, so a tap picks the nearest.
function nearest(marks, { clientX: x, clientY: y }) {
  const distance = (mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    return 10 * Math.max(left - x, x - right, 0) + Math.max(top - y, y - bottom, 0);
  };
  return marks.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best));
}

document.addEventListener("pointerdown", ({ pointerType, target }) => {
  touched = pointerType !== "mouse";
  if (!chartOf(target) && !readout.contains(target)) show(null);
});

document.addEventListener("click", (event) => {
  const chart = chartOf(event.target);
  if (!touched || !chart || event.target.closest("foreignObject a")) return;
  const marks = marksOf(chart);
  const mark = marks.findLast((each) => each.contains(event.target)) ?? nearest(marks, event);
  if (mark !== current) event.preventDefault(); // a second tap follows its link
  show(mark);
});

document.addEventListener("focusin", ({ target }) => {
  if (readout.contains(target) || !target.matches(":focus-visible")) return;
  const marks = chartOf(target) ? marksOf(chartOf(target)) : [];
  show(target === chartOf(target) ? marks[0] : marks.find((mark) => target.contains(mark)));
});

document.addEventListener("keydown", (event) => {
  touched = false;
  const chart = chartOf(event.target);
  if (!chart || event.altKey || event.metaKey) return;
  const marks = marksOf(chart);
  const at = marks.indexOf(current);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: marks.length - 1 }[event.key];
  if (next !== undefined) {
    event.preventDefault();
    chart.focus({ preventScroll: true });
    show(marks[next] ?? current);
  } else if (event.key === "Enter" && event.target === chart && current && addressOf(current)) {
    location.assign(addressOf(current));
  }
});
