// Conveniences only: every page works without them.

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
    history.replaceState(null, "", address);
  } catch (error) {
    // Loading it the ordinary way shows what is wrong.
    if (error.name !== "AbortError") location.assign(address);
  }
}

function missing(id) {
  throw new Error(`The page has no ${id}.`);
}

const slider = document.querySelector("form.slider");
if (slider) {
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone: slider.dataset.zone,
    dateStyle: "medium",
    timeStyle: "daily" in slider.dataset ? undefined : "short",
  });
  const output = slider.querySelector("output");
  slider.addEventListener("input", ({ target }) => {
    output.value = target.ariaValueText = format.format(1000 * target.value);
  });
  slider.addEventListener("change", () => refresh(slider, ["earlier", "later"]));
}

const editor = document.querySelector(".console form");
if (editor) {
  editor.addEventListener("submit", (event) => {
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
