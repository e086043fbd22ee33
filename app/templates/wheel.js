"use strict";
const RADIUS = 1000, DOT = 12.3, DEEPEST = 14, LABELS_FROM_PX = 2.5, MOST_MATCHES = 100, DRAG_FROM_PX = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const part = (id) => document.getElementById(id);
const wheel = part("wheel"), tip = part("tip");
const served = document.body.classList.contains("served");
const view = { x: 0, y: 0, scale: 1 };
const swatchOf = new Map();

function shape(tag, attributes, parent) {
  const element = document.createElementNS(wheel.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
const poemsAddress = (hex) => `/poems?color=${encodeURIComponent(hex)}`;
const folded = (text) => text.toLowerCase().replaceAll("gray", "grey").replaceAll("’", "'");
const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

const swatches = JSON.parse(part("swatches").textContent).map(([x, y, hex, name, plain]) => {
  const role = served ? { href: poemsAddress(hex) } : { role: "button" };
  const link = shape("a", { ...role, tabindex: -1, "aria-label": `${name}, ${plain}, ${hex}` }, part("dots"));
  const swatch = { x: x * RADIUS, y: y * RADIUS, hex, name, plain, link, text: folded(`${name} ${plain}`) };
  shape("circle", { cx: swatch.x, cy: swatch.y, r: DOT, fill: hex }, link);
  swatchOf.set(link, swatch);
  return swatch;
});
const under = (event) => swatchOf.get(event.target.closest("a"));
const nearestTo = (rgb) => least(swatches, (s) => Math.hypot(...channels(s.hex).map((value, i) => value - rgb[i])));
let chosen = nearestTo([200, 162, 200]);

// Showing a color

function show(swatch) {
  part("chip").style.background = swatch.hex;
  for (const field of ["name", "hex", "plain"]) part(field).textContent = swatch[field];
  part("poems").href = poemsAddress(swatch.hex);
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
}

// Zooming and moving

function look(x, y, scale) {
  view.scale = Math.max(1, Math.min(DEEPEST, scale));
  const reach = RADIUS * (1 - view.scale ** -2), pull = Math.min(1, reach / (Math.hypot(x, y) || 1));
  Object.assign(view, { x: x * pull, y: y * pull });
  part("view").setAttribute("transform", `scale(${view.scale}) translate(${-view.x} ${-view.y})`);
  tip.hidden = true;
  label();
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
    const [red, green, blue] = channels(swatch.hex), words = swatch.name.split(/(?<!\b(?:of|in|the)) /);
    const fill = 0.299 * red + 0.587 * green + 0.114 * blue > 130 ? "#000" : "#fff";
    words.forEach((word, line) => {
      const y = swatch.y + 4.2 * (line - words.length / 2) + 3.2;
      shape("text", { x: swatch.x, y, fill }, part("labels")).textContent = word;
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

function matching(query) {
  const digits = query.match(/^#?([0-9a-f]{6}|[0-9a-f]{3})$/)?.[1];
  const words = query.split(/\s+/), named = swatches.filter((s) => words.every((word) => s.text.includes(word)));
  if (named.length || !digits) {
    const inName = (s) => folded(s.name).includes(query);
    return named.sort((a, b) => inName(b) - inName(a));
  }
  return [nearestTo(channels(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits))];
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
  const query = folded(part("search").value.trim()), matches = query ? matching(query) : [];
  const lit = new Set(query ? matches : swatches);
  for (const swatch of swatches) swatch.link.classList.toggle("dimmed", !lit.has(swatch));
  part("matches").replaceChildren(...matches.slice(0, MOST_MATCHES).map(matchItem));
  const listed = matches.length > MOST_MATCHES ? `; the first ${MOST_MATCHES} are listed` : "";
  part("found").textContent = query && `${matches.length || "No"} color${matches.length === 1 ? "" : "s"}${listed}`;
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
choose(chosen);
