"use strict";
const RADIUS = 1000, DOT = 12.3, DEEPEST = 14, LABELS_FROM_PX = 2.5, MOST_MATCHES = 100, DRAG_FROM_PX = 4;
const LEAST_MATCHES = 12, MS_BETWEEN_SAVES = 350;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const part = (id) => document.getElementById(id);
const wheel = part("wheel"), tip = part("tip");
const served = document.body.classList.contains("served");
const view = { x: 0, y: 0, scale: 1 };
const swatchOf = new Map();
const data = JSON.parse(part("data").textContent), wordColors = new Map(Object.entries(data.words));

function shape(tag, attributes, parent) {
  const element = document.createElementNS(wheel.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
// The reader's settings came in this page's query, and go on with every link.
const carried = [...new URLSearchParams(location.search)].filter(([key]) => key !== "color" && key !== "name");
const poemsAddress = ({ hex, name }) => `/poems?${new URLSearchParams([...carried, ["color", hex], ["name", name]])}`;
const wordsOf = (text) => text.toLowerCase().replaceAll("gray", "grey").replace(/['’]s\b/g, "").match(/[\p{L}\d]+/gu) ?? [];
const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

const swatches = data.swatches.map(([x, y, hex, name, plain, ink]) => {
  const role = served ? { href: poemsAddress({ hex, name }) } : { role: "button" };
  const link = shape("a", { ...role, tabindex: -1, "aria-label": `${name}, ${plain}, ${hex}` }, part("dots"));
  const swatch = { x: x * RADIUS, y: y * RADIUS, hex, name, plain, ink, link, words: wordsOf(`${name} ${plain}`) };
  shape("circle", { cx: swatch.x, cy: swatch.y, r: DOT, fill: hex }, link);
  swatchOf.set(link, swatch);
  return swatch;
});
const under = (event) => swatchOf.get(event.target.closest("a"));
let chosen = byNearness(swatches, [200, 162, 200])[0];

function byNearness(some, rgb) {
  const distances = new Map(some.map((s) => [s, Math.hypot(...channels(s.hex).map((value, i) => value - rgb[i]))]));
  return some.toSorted((a, b) => distances.get(a) - distances.get(b));
}

// Showing a color

function show(swatch) {
  part("chip").style.background = swatch.hex;
  for (const field of ["name", "hex", "plain"]) part(field).textContent = swatch[field];
  part("poems").href = poemsAddress(swatch);
  part("command").textContent = `versehue poems --color "${swatch.hex}"`;
  part("ring").setAttribute("transform", `translate(${swatch.x} ${swatch.y})`);
}

function point(swatch) {
  show(swatch);
  const box = swatch.link.getBoundingClientRect();
  tip.textContent = swatch.name;
  tip.hidden = false;
  const half = tip.offsetWidth / 2;
  tip.style.left = `${Math.max(half, Math.min(innerWidth - half, box.x + box.width / 2))}px`;
  tip.style.top = `${box.y > 45 ? box.y - 8 : box.bottom + 40}px`;
}

function rest() {
  tip.hidden = true;
  show(chosen);
}

// Only the chosen color is a tab stop; the arrow keys reach the rest.
function choose(swatch) {
  chosen.link.tabIndex = -1;
  chosen = swatch;
  chosen.link.tabIndex = 0;
  show(swatch);
  saveSoon();
}

// Zooming and moving

function look(x, y, scale) {
  view.scale = Math.max(1, Math.min(DEEPEST, scale));
  const reach = RADIUS * (1 - view.scale ** -2), pull = Math.min(1, reach / (Math.hypot(x, y) || 1));
  Object.assign(view, { x: x * pull, y: y * pull });
  part("view").setAttribute("transform", `scale(${view.scale}) translate(${-view.x} ${-view.y})`);
  tip.hidden = true;
  label();
  saveSoon();
}

const pixelsPerUnit = () => wheel.getScreenCTM().a * view.scale;

function inSight(margin) {
  const { width, height } = wheel.getBoundingClientRect(), across = 2 * pixelsPerUnit();
  return (s) => Math.abs(s.x - view.x) < width / across + margin && Math.abs(s.y - view.y) < height / across + margin;
}

function label() {
  part("labels").replaceChildren();
  if (pixelsPerUnit() < LABELS_FROM_PX) return;
  for (const swatch of swatches.filter(inSight(DOT))) {
    if (swatch.link.classList.contains("dimmed")) continue;
    const words = swatch.name.split(/(?<!\b(?:of|in|the)) /);
    words.forEach((word, line) => {
      const y = swatch.y + 4.2 * (line - words.length / 2) + 3.2;
      shape("text", { x: swatch.x, y, fill: swatch.ink }, part("labels")).textContent = word;
    });
  }
}

function zoom(factor, about = view) {
  const scale = Math.max(1, Math.min(DEEPEST, view.scale * factor)), kept = view.scale / scale;
  look(about.x + (view.x - about.x) * kept, about.y + (view.y - about.y) * kept, scale);
}

const onWheel = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(part("view").getScreenCTM().inverse());

part("zoom-in").onclick = () => zoom(2, chosen);
part("zoom-out").onclick = () => zoom(1 / 2);
part("zoom-reset").onclick = () => look(0, 0, 1);
addEventListener("resize", label);
wheel.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), onWheel(event));
}, { passive: false });

const pointers = new Map();
let dragged = 0;
wheel.onpointerdown = (event) => {
  dragged = 0;
  if (event.button === 0) pointers.set(event.pointerId, event);
};
wheel.ondragstart = (event) => event.preventDefault();
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => pointers.delete(event.pointerId));
addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const from = onWheel(before), to = onWheel(event);
  dragged += apart(event, before);
  pointers.set(event.pointerId, event);
  if (other) zoom(apart(event, other) / (apart(before, other) || 1), onWheel(other));
  else look(view.x + from.x - to.x, view.y + from.y - to.y, view.scale);
});

// Pointing and keys

wheel.onpointerover = (event) => (under(event) && !pointers.size ? point(under(event)) : rest());
wheel.onpointerleave = rest;
wheel.onclick = (event) => {
  if (event.detail && dragged > DRAG_FROM_PX) event.preventDefault();
  else if (under(event)) choose(under(event));
};
// On the wheel itself, a focus listener would make it a tab stop.
document.addEventListener("focusin", (event) => {
  const swatch = under(event);
  if (!swatch) return rest();
  if (pointers.size) return;
  if (!inSight(-DOT)(swatch)) look(swatch.x, swatch.y, view.scale);
  choose(swatch);
  point(swatch);
});
wheel.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) neighbor(chosen, ARROWS[event.key]).link.focus({ preventScroll: true });
  else if (event.key === "+" || event.key === "=") zoom(2, chosen);
  else if (event.key === "-") zoom(1 / 2, chosen);
  else if (event.key === "Escape") rest();
  else return;
  event.preventDefault();
};

function neighbor(from, [dx, dy]) {
  const ahead = (s) => (s.x - from.x) * dx + (s.y - from.y) * dy;
  const aside = (s) => Math.abs((s.x - from.x) * dy - (s.y - from.y) * dx);
  const open = swatches.filter((s) => ahead(s) > 1 && !s.link.classList.contains("dimmed"));
  return open.length ? least(open, (s) => ahead(s) + 2 * aside(s)) : from;
}

// Searching

// Gives the colors whose names have the words, and if those are few, others near the words' own color.
function matching(query) {
  const words = wordsOf(query), digits = query.match(/^#?([0-9a-f]{6}|[0-9a-f]{3})$/i)?.[1];
  const known = words.filter((word) => wordColors.has(word)).map((word) => channels(wordColors.get(word)));
  const isKnown = known.length === words.length;
  // A last word that is no word yet is still being typed.
  const has = (s, word, at) => s.words.some((own) => (at === words.length - 1 && !wordColors.has(word) ? own.startsWith(word) : own === word));
  const named = query.startsWith("#") || !words.length ? [] : swatches.filter((s) => words.every((word, at) => has(s, word, at)));
  if (digits && !named.length && (!isKnown || query.startsWith("#"))) {
    return [[], byNearness(swatches, channels(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits)).slice(0, 1)];
  }
  if (!isKnown || !known.length) return [named, []];
  const rgb = [0, 1, 2].map((i) => known.reduce((sum, color) => sum + color[i], 0) / known.length);
  const wanting = LEAST_MATCHES - named.length;
  return [byNearness(named, rgb), wanting > 0 ? byNearness(swatches.filter((s) => !named.includes(s)), rgb).slice(0, wanting) : []];
}

function visit(swatch) {
  look(swatch.x, swatch.y, Math.max(view.scale, 8));
  swatch.link.focus({ preventScroll: true });
}

function matchItem(swatch) {
  const item = document.createElement("li"), button = item.appendChild(document.createElement("button"));
  button.textContent = swatch.name;
  button.style.setProperty("--shade", swatch.hex);
  button.onclick = () => visit(swatch);
  return item;
}

function search() {
  const query = part("search").value.trim(), [named, near] = matching(query), matches = [...named, ...near];
  const lit = new Set(query ? matches : swatches), colors = ({ length }) => `${length || "No"} color${length === 1 ? "" : "s"}`;
  for (const swatch of swatches) swatch.link.classList.toggle("dimmed", !lit.has(swatch));
  part("matches").replaceChildren(...matches.slice(0, MOST_MATCHES).map(matchItem));
  let said = colors(named) + (named.length > MOST_MATCHES ? `; the first ${MOST_MATCHES} are listed` : "");
  if (near.length) said = named.length ? `${said} so named, and ${near.length} like it` : `${colors(near)} like it`;
  part("found").textContent = query && said;
  if (matches.length) choose(matches[0]);
  look(0, 0, 1);
}

part("search").oninput = search;
part("search").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  // Focus moves to a link, which this same key would otherwise follow.
  event.preventDefault();
  part("matches").querySelector("button")?.click();
};

// The address holds the search, the view and the chosen color, for Back, reload and bookmarks.

let savedAt = -Infinity, saving;

function save() {
  clearTimeout(saving);
  savedAt = performance.now();
  const at = [view.x, view.y, view.scale].map((value) => +value.toFixed(3)).join("_");
  history.replaceState(null, "", `#${new URLSearchParams({ search: part("search").value, color: chosen.hex.slice(1), at })}`);
}

// Browsers refuse a page that changes its address many times a second.
function saveSoon() {
  clearTimeout(saving);
  saving = setTimeout(save, savedAt + MS_BETWEEN_SAVES - performance.now());
}

function restore() {
  const kept = new URLSearchParams(location.hash.slice(1)), at = (kept.get("at") ?? "").split("_").map(Number);
  part("search").value = kept.get("search") ?? "";
  search();
  choose(swatches.find((s) => s.hex === `#${kept.get("color")}`) ?? chosen);
  if (at.length === 3 && at.every(Number.isFinite)) look(...at);
}

addEventListener("click", save);
addEventListener("hashchange", restore);
part("home").search = location.search;
restore();
