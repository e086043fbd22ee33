// Every view works without this script. With it, a control changes the page in place, and a word opens beside its poem.
const status = document.getElementById("status");
const panel = document.getElementById("panel");
const requests = new Map();

// Gives the page at an address, or nothing if a later request of its kind has overtaken it or it failed.
async function load(kind, address, options = {}) {
  requests.get(kind)?.abort();
  const request = new AbortController();
  requests.set(kind, request);
  const mark = (isBusy) => kind !== "palette" && document.body.setAttribute("aria-busy", isBusy);
  mark(true);
  status.textContent = "";
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) return page;
    status.textContent = (page.getElementById("error") ?? page.body).textContent;
  } catch {
    if (!request.signal.aborted) status.textContent = "The reading room has stopped. Run “versehue serve” again.";
  } finally {
    if (!request.signal.aborted) mark(false);
  }
}

async function update(address, options) {
  const page = await load("view", address, options);
  if (!page) return;
  const focused = document.activeElement.id;
  for (const region of document.querySelectorAll("[data-live]")) region.replaceWith(page.getElementById(region.id));
  if (!options) history.replaceState(null, "", address);
  if (focused) (document.getElementById(focused) ?? document.getElementById("main")).focus({ preventScroll: true });
  leaveOneStop();
  fillPalette();
}

async function fillPalette() {
  const link = document.querySelector("[data-later]");
  const page = link && (await load("palette", link.href));
  if (page) link.parentElement.replaceWith(page.querySelector(".swatches"));
}
fillPalette();

function withArguments(change) {
  const address = new URL(location);
  change(address.searchParams);
  return address;
}

function submit(form) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (form.method === "post") return update(form.action, { method: "POST", body: fields });
  const address = withArguments((search) => {
    for (const { name } of form.elements) search.delete(name);
    for (const field of fields) search.append(...field);
  });
  update(address);
}

for (const form of document.querySelectorAll("form[data-updates]")) {
  form.addEventListener("change", () => form.reportValidity() && submit(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form);
  });
}

for (const slider of document.querySelectorAll("input[type=range]")) {
  const figure = document.getElementById("threshold");
  slider.hidden = false;
  slider.addEventListener("input", () => (figure.value = slider.value));
  figure.addEventListener("input", () => (slider.value = figure.value));
}

document.getElementById("picture")?.addEventListener("change", ({ target }) => {
  const isTooLarge = target.files[0]?.size > target.dataset.most * 1e6;
  target.setCustomValidity(isTooLarge ? `Choose a picture of ${target.dataset.most} MB or less.` : "");
  target.reportValidity();
});

// A poem may have a thousand tinted words. Tab stops at one, and the arrow keys go to the others.
const words = () => [...document.querySelectorAll(".tint")];
function leaveOneStop(stop = words()[0]) {
  for (const word of words()) word.tabIndex = word === stop ? 0 : -1;
}
leaveOneStop();

let opener;
async function openWord(word) {
  const page = await load("word", word.href);
  if (!page) return;
  opener?.removeAttribute("aria-current");
  (opener = word).setAttribute("aria-current", "true");
  document.getElementById("card").replaceChildren(page.querySelector(".word"));
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus();
  remember((search) => search.set("word", word.dataset.word));
}

function closeWord() {
  panel.hidden = true;
  opener?.removeAttribute("aria-current");
  opener?.focus();
  remember((search) => search.delete("word"));
}

function remember(change) {
  history.replaceState(null, "", withArguments(change));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("[data-word]")) openWord(link);
  else if (link.matches("[data-updates]")) update(link.href);
  else if (link.matches(".close")) closeWord();
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && panel && !panel.hidden) closeWord();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || !event.target.matches(".tint")) return;
  const next = words()[words().indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  leaveOneStop(next);
  next.focus();
});
