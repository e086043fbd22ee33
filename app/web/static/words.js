// Moving among a poem's words, and opening one beside it.
import { load, remember, say, whenShown } from "./updating.js";

const WORDS = ".tint, [data-at]";
const panel = document.getElementById("panel");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let opener, stop;

// A poem may have a thousand words. Tab stops at one, and the arrow keys go to the others.
function stopAt(word) {
  if (stop?.matches("a")) stop.tabIndex = -1;
  else for (const name of ["tabindex", "role"]) stop?.removeAttribute(name);
  if (!(stop = word)) return;
  if (!word.matches("a")) word.role = "button";
  word.tabIndex = 0;
  word.setAttribute("aria-describedby", "keys");
}

function markOpener(word) {
  opener?.removeAttribute("aria-current");
  (opener = word)?.setAttribute("aria-current", "true");
  if (word?.matches(WORDS)) stopAt(word);
}

function isCovered(element) {
  const own = element.getBoundingClientRect(), over = panel.getBoundingClientRect();
  return !panel.hidden && own.right > over.left && own.bottom > over.top;
}

// On a narrow screen the panel is at the foot, and the word's line is brought above it.
function uncover() {
  const line = opener?.closest(".line, tr, dd"), over = panel.getBoundingClientRect();
  if (line && over.top > 0 && isCovered(line)) scrollBy(0, Math.min(line.getBoundingClientRect().bottom - over.top + 24, opener.getBoundingClientRect().top - 24));
}

async function open(word) {
  const { at, word: lemma } = word.dataset;
  const page = await load("word", word.href ?? word.closest("[data-places]").dataset.places.replace("/words/0", `/words/${at}`));
  if (!page) return;
  if (!page.querySelector(".word")) return say((page.getElementById("error") ?? page.querySelector("h1")).textContent);
  document.getElementById("card").replaceChildren(page.querySelector(".word"));
  markOpener(word);
  history.scrollRestoration = "manual"; // a reload goes to the word
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  uncover();
  remember((search) => {
    search.delete(at ? "word" : "at");
    search.set(at ? "at" : "word", at ?? lemma);
  });
}

function close(goesBack) {
  panel.hidden = true;
  history.scrollRestoration = "auto";
  if (goesBack) opener?.focus();
  markOpener();
  remember((search) => ["word", "at"].forEach((name) => search.delete(name)));
}

function prepare() {
  for (const word of all(".tint")) word.tabIndex = -1;
  const line = location.hash.startsWith("#line-") && document.getElementById(location.hash.slice(1));
  if (line) line.tabIndex = -1;
  stopAt((line && (line.querySelector(".tint") ?? line.querySelector(WORDS))) || document.querySelector(".tint") || document.querySelector(WORDS));
  const { searchParams } = new URL(location);
  const isOpened = ({ dataset }) => (dataset.at ? dataset.at === searchParams.get("at") : dataset.word === searchParams.get("word"));
  markOpener(panel.hidden ? undefined : all("[data-at], [data-word]").find(isOpened));
  return line;
}

if (panel) {
  whenShown(prepare);
  // The line that was linked to has the focus, so Tab goes on to its first word.
  const arrive = () => (panel.hidden ? prepare() || null : panel)?.focus({ preventScroll: true });
  addEventListener("hashchange", arrive);
  addEventListener("load", () => {
    arrive();
    opener?.scrollIntoView({ block: "nearest" });
    uncover();
  });

  document.addEventListener("click", (event) => {
    const word = event.target.closest("[data-word], [data-at]");
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (word && (word.matches("a") || getSelection().isCollapsed)) open(word);
    else if (event.target.closest(".close")) close(true);
    else return;
    event.preventDefault();
  });

  // Nothing under the panel has the focus unseen.
  document.addEventListener("focusin", ({ target }) => {
    if (!panel.contains(target) && target.tabIndex >= 0 && isCovered(target)) close(false);
  });

  // After a correction, the browser comes back to this page with the word open.
  panel.addEventListener("submit", ({ target }) => {
    const line = opener?.closest(".line[id]");
    target.elements.back.value = location.pathname + location.search + (line ? `#${line.id}` : "");
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (key === "Escape" && !panel.hidden) close(true);
    else if (key === "Tab" && event.shiftKey && opener && target.matches("#panel, .close")) opener.focus();
    else if ((key === "Enter" || key === " ") && target.matches("span[data-at]")) open(target);
    else if ((key === "ArrowLeft" || key === "ArrowRight") && target.matches(WORDS)) {
      const words = all(WORDS).filter((word) => word === target || event.shiftKey || word.matches(".tint"));
      const next = words[words.indexOf(target) + (key === "ArrowLeft" ? -1 : 1)];
      if (next) stopAt(next);
      next?.focus();
    } else return;
    event.preventDefault();
  });
}
