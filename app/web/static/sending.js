// Sending files and forms, and following the work that they start.
import { say, setBusy } from "./updating.js";

const POLL_MS = 400;
const zone = document.getElementById("drop"), bar = document.getElementById("progress");

// `files` are pairs of a path and a file.
async function send(files) {
  const { most, mostFiles } = zone.dataset, body = new FormData();
  if (!files.length) return say("There is no file in that. Drop a book, or a folder that holds some.");
  if (files.length > mostFiles || files.reduce((size, [, file]) => size + file.size, 0) > most * 1e6) {
    return say(`That is too much at a time. Drop up to ${most} MB, in up to ${mostFiles} files.`);
  }
  for (const [path, file] of files) body.append("files", file, path);
  setBusy(true);
  try {
    // The next page is left to the browser, since it says what was found only once.
    const response = await fetch(zone.action, { method: "POST", body, redirect: "manual" });
    if (response.type === "opaqueredirect") return location.assign(zone.action.replace("/books/drop", "/books"));
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    say((page.getElementById("error") ?? page.querySelector("main") ?? page.body).textContent);
  } catch {
    say("The files could not be sent. Check that they can be opened, and that “versehue serve” is running.");
  }
  setBusy(false);
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const reader = entry.createReader(), found = [];
  // A reader gives a folder's entries some at a time.
  for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    found.push(...(await Promise.all(some.filter(({ name }) => !name.startsWith(".")).map(filesIn))).flat());
  }
  return found;
}

if (zone) {
  zone.addEventListener("change", ({ target }) => {
    send([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
    target.value = "";
  });
  // A file that just misses the box would otherwise be opened in place of the page.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
    });
  }
  document.addEventListener("drop", async ({ dataTransfer }) => {
    const items = [...dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    if (items.length) send((await Promise.all(items.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : [[file.name, file]])))).flat());
  });
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("input[data-most]")) return;
  const isTooLarge = target.files[0]?.size > target.dataset.most * 1e6;
  target.setCustomValidity(isTooLarge ? `Choose a file of ${target.dataset.most} MB or less.` : "");
  target.reportValidity();
});

// A second click would send the change twice.
let isSent = false;
document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  if (isSent) event.preventDefault();
  isSent = true;
  setBusy(true);
  setTimeout(() => (isSent = false), 5000);
});

async function follow() {
  const response = await fetch("/api/progress").catch(() => say("The reading room has stopped. Run “versehue serve” again."));
  const job = response?.ok && (await response.json());
  if (!job) return response && location.reload();
  const count = job.total ? `: ${job.done.toLocaleString("en")} of ${job.total.toLocaleString("en")}` : "";
  document.getElementById("step").textContent = (job.label || "Working") + count;
  if (job.total && job.done) Object.assign(bar, { max: job.total, value: job.done });
  else bar.removeAttribute("value");
  setTimeout(follow, POLL_MS);
}
if (bar) follow();
