// Filters the claims, and opens every table for printing. The page is complete without it.
const byId = (id) => document.getElementById(id);

if (byId("filters")) {
  const rows = [...document.querySelectorAll("table.claims tbody tr")];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const filter = () => {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      const chosen = ["study", "status"].every((key) => ["", row.dataset[key]].includes(byId(key).value));
      row.hidden = !(chosen && words.every((word) => texts[index].includes(word)));
    });
    byId("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} claims`;
  };
  byId("filters").hidden = false;
  byId("filters").addEventListener("input", filter);
  for (const count of document.querySelectorAll("#summary a[data-status]")) {
    count.addEventListener("click", () => {
      byId("search").value = "";
      byId("study").value = count.dataset.study;
      byId("status").value = count.dataset.status;
      filter();
    });
  }
  addEventListener("pageshow", filter);
  filter();
}

let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details:not([open])")];
  opened.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => opened.forEach((details) => (details.open = false)));
