// Conveniences only: every page works without them.

import { prepareCharts } from "./chart_figures.js";

const latest = new Map();

// Fetches an address, and drops any earlier request made for the same purpose.
function fetchLatest(purpose, address, options) {
  latest.get(purpose)?.abort();
  latest.set(purpose, new AbortController());
  return fetch(address, { ...options, signal: latest.get(purpose).signal });
}

// Shows a form's page in place, so that the field being used keeps the focus.
async function refresh(form, parts) {
  const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  try {
    const text = await (await fetchLatest("page", address)).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const id of ["heading", "content", ...parts]) {
      document.getElementById(id).replaceWith(page.getElementById(id) ?? missing(id));
    }
    const permalink = page.querySelector("[rel=bookmark]")?.getAttribute("href");
    history.pushState(null, "", permalink ?? address);
    shown = location.search;
    prepareCharts();
  } catch (error) {
    // Loading it the ordinary way shows what is wrong.
    if (error.name !== "AbortError") location.assign(address);
  }
}

// Back and Forward step through the pages that were shown in place.
let shown = location.search;
addEventListener("popstate", () => location.search === shown || location.reload());

prepareCharts();

function missing(id) {
  throw new Error(`The page has no ${id}.`);
}

const slider = document.querySelector("form.slider");
if (slider) {
  const labels = JSON.parse(slider.dataset.labels);
  const output = slider.querySelector("output");
  const { stop } = slider.elements;
  const label = () => (output.value = stop.ariaValueText = labels[stop.value]);
  const show = () => refresh(slider, ["earlier", "later", "jump"]);
  slider.addEventListener("input", label);
  slider.addEventListener("change", show);
  // It may have been moved while this script was loading.
  if (stop.value !== stop.defaultValue) {
    label();
    show();
  }
}

const editor = document.querySelector(".console form");
if (editor) {
  editor.addEventListener("submit", (event) => {
    if (event.submitter?.hasAttribute("formaction")) return;
    event.preventDefault();
    refresh(editor, ["result", "graphiql"]);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editor.requestSubmit();
  });
  editor.addEventListener("input", () => {
    const { query, variables } = editor.elements;
    document.getElementById("graphiql").href =
      `/graphql?q=${encodeURIComponent(query.value)}&variables=${encodeURIComponent(variables.value)}`;
    for (const link of document.querySelectorAll(".starts a")) {
      link.search = new URLSearchParams(new FormData(editor));
    }
  });
}

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("input[list^=names]")) return;
  const query = "query ($text: String!) { entitiesLike(text: $text, first: 8) { name } }";
  try {
    const response = await fetchLatest("names", "/graphql", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ query, variables: { text: target.value } }),
    });
    const { entitiesLike } = (await response.json()).data;
    target.list.replaceChildren(...entitiesLike.map(({ name }) => new Option(name, name)));
  } catch {
    // The name can still be typed in full.
  }
});
