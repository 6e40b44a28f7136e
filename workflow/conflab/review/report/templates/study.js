// Sorts and filters a study's tables, and follows the reader in the contents.
// Without it, the page has the first rows of each table.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const toNumber = (text) => Number(text.replaceAll("−", "-").replace("inf", "Infinity"));
const byText = new Intl.Collator("en", { numeric: true }).compare;

// Each table's script calls this. A row is its cells, its tags and its APA sentence as HTML.
function showRows(script, rows) {
  const table = script.closest(".table");
  const [input, headings, steps] = [table.querySelector("input"), all("th", table), all("[data-step]", table)];
  const size = all("tbody tr", table).length;
  let [sorted, found, start] = [rows, rows, 0];

  function draw() {
    const shown = found.slice(start, start + size);
    table.querySelector("tbody").replaceChildren(...shown.map((row) => tableRow(row, headings)));
    table.querySelector(".apa")?.replaceChildren(...shown.map(([, , html]) => sentence(html)));
    const [first, last, total] = [start + 1, start + shown.length, found.length].map((n) => n.toLocaleString("en"));
    table.querySelector("[role=status]").textContent = shown.length ? `Rows ${first} to ${last} of ${total}` : "No row matches";
    for (const step of steps) step.hidden = found.length <= size;
  }

  function filter() {
    const words = input.value.toLowerCase().replaceAll("_", " ").split(" ");
    found = sorted.filter(([cells, tags]) => {
      const text = [...cells, ...tags].join("\t").toLowerCase().replaceAll("_", " ").replaceAll("−", "-");
      return words.every((word) => text.includes(word.replaceAll("−", "-")));
    });
    start = 0;
    draw();
  }

  function sort(heading, column) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const compare = heading.matches(".number") ? (a, b) => toNumber(a) - toNumber(b) : byText;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    // Empty cells go last either way.
    sorted = [...sorted].sort(([a], [b]) => !a[column] - !b[column] || sign * compare(a[column], b[column]));
    filter();
  }

  headings.forEach((heading, column) => {
    heading.firstChild.disabled = false;
    heading.firstChild.addEventListener("click", () => sort(heading, column));
  });
  for (const step of steps) {
    step.addEventListener("click", () => {
      const next = start + size * step.dataset.step;
      if (next >= 0 && next < found.length) start = next;
      draw();
    });
  }
  input.addEventListener("input", filter);
  table.querySelector(".controls").hidden = false;
  filter();
}

function tableRow([cells, tags], headings) {
  const row = element("tr");
  cells.forEach((textContent, column) => {
    const cell = row.appendChild(element("td", { textContent, className: headings[column].className }));
    cell.dataset.label = headings[column].textContent;
    for (const tag of cell.matches(".marked") ? tags : []) {
      cell.append(" ", element("span", { textContent: tag, className: "tag" }));
      cell.lastChild.dataset.tag = tag;
    }
  });
  return row;
}

// The HTML comes from review/apa.py, which escapes all but the statistical symbols.
function sentence(html) {
  const [item, text] = [element("li"), element("span", { innerHTML: html })];
  const button = element("button", { type: "button", textContent: "Copy" });
  button.addEventListener("click", () => {
    // Unlike navigator.clipboard, this also works on a page served over plain HTTP.
    const fill = (event) => {
      event.clipboardData.setData("text/html", html);
      event.clipboardData.setData("text/plain", text.textContent);
      event.preventDefault();
    };
    getSelection().selectAllChildren(text);
    document.addEventListener("copy", fill, { once: true });
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  item.append(text, button);
  return item;
}

for (const table of all(".table[data-rows]")) {
  table.addEventListener("toggle", () => table.append(element("script", { src: table.dataset.rows })), { once: true });
}

function openTarget() {
  const table = document.querySelector(".table:target");
  if (table) table.open = true;
}
addEventListener("hashchange", openTarget);
addEventListener("load", openTarget);

// On a phone the contents fold into a bar.
const contents = document.querySelector("#contents details");
const narrow = matchMedia("(max-width: 60rem)");
const fold = () => (contents.open = !narrow.matches);
narrow.addEventListener("change", fold);
contents.querySelector("ol").addEventListener("click", fold);
fold();

const entries = all("a", contents);
function follow() {
  const passed = entries.filter((entry) => document.querySelector(entry.hash).getBoundingClientRect().top < 150);
  for (const entry of entries) entry.ariaCurrent = entry === passed.at(-1) ? "location" : null;
}
addEventListener("scroll", follow, { passive: true });
follow();

// Paper gets every figure, the main tables, and any other that the reader opened.
let opened = [];
addEventListener("beforeprint", () => {
  opened = all(".folded, .table.key, :is(.key, .table[open]) .meanings").filter((details) => !details.open);
  opened.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => opened.forEach((details) => (details.open = false)));
