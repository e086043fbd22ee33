// A field that hides the items of a long list which lack its words.
import { remember, whenShown } from "./updating.js";

const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();

function find(field) {
  const words = folded(field.value).split(/\s+/).filter(Boolean), items = [...document.querySelectorAll(field.dataset.finds)];
  for (const item of items) {
    const text = folded(item.dataset.name ?? item.textContent);
    item.hidden = !words.every((word) => text.includes(word));
  }
  for (const holder of document.querySelectorAll("[data-holds-finds]")) {
    holder.hidden = !holder.querySelector("li:not([hidden])");
    if (words.length) holder.open = true;
  }
  field.nextElementSibling.textContent = words.length ? `${items.filter((item) => !item.hidden).length} of ${items.length}` : "";
}

whenShown(() => {
  const field = document.querySelector("[data-finds]");
  if (!field) return;
  field.parentElement.hidden = false;
  if (field.value) find(field);
  field.oninput = () => {
    find(field);
    remember((search) => (field.value ? search.set("find", field.value) : search.delete("find")));
  };
  field.onkeydown = (event) => event.key !== "Enter";
});
