// Lights up a development, and its story, wherever the timeline and the map show them.

function light({ target, type }) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (type === "focusout") return;
  const source = target.closest("[data-development], [data-chain]");
  const { development, chain } = source?.dataset ?? {};
  for (const each of document.querySelectorAll("[data-development], [data-chain]")) {
    const same =
      development && each.dataset.development
        ? each.dataset.development === development
        : chain && each.dataset.chain === chain;
    if (same) each.classList.add("lit");
  }
}

if (document.querySelector(".saga")) {
  for (const type of ["pointerover", "focusin", "focusout"]) document.addEventListener(type, light);
}
