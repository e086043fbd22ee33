// Changing the page in place, so that it always shows what its address says.
const PAUSE_MS = 250;
const status = document.getElementById("status");
const requests = new Map();
const afterwards = [];

export const say = (message) => (status.textContent = message);
export const setBusy = (isBusy) => document.body.setAttribute("aria-busy", isBusy);

// Runs now, and again whenever the page has changed.
export function whenShown(prepare) {
  afterwards.push(prepare);
  prepare();
}

export function withArguments(change) {
  const address = new URL(location);
  change(address.searchParams);
  return address;
}

export const remember = (change) => history.replaceState(null, "", withArguments(change));

// Gives the page at an address, or nothing if a later request of its kind has overtaken it. The server drops what
// is aborted, and changes that come within the pause make one request.
export async function load(kind, address, pause = 0) {
  requests.get(kind)?.abort();
  const request = new AbortController();
  requests.set(kind, request);
  if (kind !== "palette") setBusy(true);
  try {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const response = await fetch(address, { signal: request.signal });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (!request.signal.aborted) say("The reading room has stopped. Run “versehue serve” again.");
  } finally {
    if (!request.signal.aborted && kind !== "palette") setBusy(false);
  }
}

const regions = (page) => [...page.querySelectorAll("[data-live]")];

export async function update(address) {
  say("");
  requests.get("palette")?.abort();
  // At once, so that a second change builds on this one, and a reload gives what was asked for.
  history.replaceState(null, "", address);
  const page = await load("view", address, PAUSE_MS);
  if (!page) return;
  const names = (some) => regions(some).map(({ id }) => id).join();
  if (names(page) !== names(document)) return location.reload();
  const focused = document.activeElement, instead = focused.closest("[data-live]")?.dataset.instead;
  for (const region of regions(document)) {
    const fresh = page.getElementById(region.id);
    for (const open of region.querySelectorAll("details[id][open]")) page.getElementById(open.id)?.setAttribute("open", "");
    region.replaceWith(fresh);
  }
  if (!focused.isConnected) [focused.id, instead, "answer", "main"].map((id) => id && document.getElementById(id)).find(Boolean).focus({ preventScroll: true });
  for (const prepare of afterwards) prepare();
}

whenShown(async () => {
  const link = document.querySelector("[data-later]");
  const palette = link && (await load("palette", link.href))?.querySelector(".palette");
  if (palette) link.parentElement.replaceWith(palette);
});

document.addEventListener("click", (event) => {
  if (event.target === status) say("");
  const link = event.target.closest("a[data-updates]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  update(link.href);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && say(""));

// A page that the browser kept alive may be older than the study.
addEventListener("pagehide", () => requests.forEach((request) => request.abort()));
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  setBusy(true);
  location.reload();
});
