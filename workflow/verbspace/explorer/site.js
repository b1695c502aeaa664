// Search as you type. WORDS has [word, class, page, count] for each page, the commonest first.
const SHOWN = 10;
const form = document.querySelector("form");
const box = form.querySelector("input");
const list = document.getElementById("found");
let chosen = 0;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim().replace(/\s+/g, "_");
const entries = WORDS.map(([word, kind, page, count]) => ({ word, kind, page, count, key: plain(word) }));

function matches(typed) {
  const tests = [(key) => key === typed, (key) => key.startsWith(typed), (key) => key.includes(typed)];
  const found = tests.flatMap((test) => entries.filter((entry) => test(entry.key)));
  return [...new Set(found)].slice(0, SHOWN);
}

function option({ word, kind, page, count }, place) {
  const link = Object.assign(document.createElement("a"), { href: page, id: `found-${place}`, role: "option", tabIndex: -1 });
  const note = Object.assign(document.createElement("small"), { textContent: `${kind}, ${count.toLocaleString("en")}` });
  link.append(word, note);
  return link;
}

function choose(place) {
  const links = list.querySelectorAll("a");
  chosen = links.length ? (place + links.length) % links.length : 0;
  links.forEach((link, own) => link.setAttribute("aria-selected", own === chosen));
  box.setAttribute("aria-activedescendant", links[chosen]?.id ?? "");
}

function search() {
  const typed = plain(box.value);
  list.replaceChildren(...(typed ? matches(typed).map(option) : []));
  if (typed && !list.children.length) {
    list.append(Object.assign(document.createElement("small"), { textContent: "No page for that. Try its base form." }));
  }
  box.setAttribute("aria-expanded", Boolean(typed));
  choose(0);
}

box.addEventListener("input", search);
box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    choose(chosen + step);
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  list.querySelectorAll("a")[chosen]?.click();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus();
  } else if (event.key === "Escape") {
    box.value = "";
    search();
  }
});
