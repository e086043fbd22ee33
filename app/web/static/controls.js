// The form at a page's side: each change goes into the address.
import { update, whenShown, withArguments } from "./updating.js";

const form = document.querySelector("form[data-updates]");
const slider = document.getElementById("slider"), threshold = document.getElementById("threshold");

function submit(event) {
  event.preventDefault();
  if (!form.reportValidity()) return;
  const address = withArguments((search) => {
    for (const name of ["offset", ...[...form.elements].map((field) => field.name)]) search.delete(name);
    for (const [name, value] of new FormData(form)) {
      const isUsual = name === "threshold" && value === threshold.dataset.usual;
      if (value.trim() && !isUsual) search.append(name, value);
    }
  });
  if (address.search !== location.search) update(address);
}

async function suggest() {
  const known = await (await fetch("/api/choices")).json();
  for (const list of form.querySelectorAll("datalist")) {
    list.replaceChildren(...(known[list.id.replace("known-", "")] ?? []).map((value) => new Option(value)));
  }
}

if (form) {
  form.addEventListener("change", submit);
  form.addEventListener("submit", submit);
  // A form with several fields and no button ignores Enter.
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && setTimeout(submit, 0, event));
  document.getElementById("filters")?.addEventListener("focusin", suggest, { once: true });
  slider.hidden = false;
  slider.addEventListener("input", () => (threshold.value = slider.value));
  threshold.addEventListener("input", () => (slider.value = threshold.value));
}

whenShown(() => {
  // What was typed has become a tick.
  const { searchParams } = new URL(location);
  for (const field of document.querySelectorAll("[data-adds]")) if (searchParams.getAll(field.name).includes(field.value)) field.value = "";
  for (const other of document.querySelectorAll("form[data-follows]")) other.action = other.action.split("?")[0] + location.search;
});
