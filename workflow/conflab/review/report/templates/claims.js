// Filters the claims. The filter lives in the URL, so that Back, reload and a link all keep it.
const form = document.getElementById("filters");
const fields = [...form.elements];
// Spellings that a search treats as one.
const ALIKE = [[/\p{M}/gu, ""], ["&", "and"], ["−", "-"], ["reaction", "response"], [/\s+/g, " "]];
const plain = (text) => ALIKE.reduce((own, pair) => own.replaceAll(...pair), text.toLowerCase().normalize("NFD")).trim();

const claims = [...document.querySelectorAll(".claim")].map((element) => {
  const study = element.parentElement.dataset;
  const text = plain(`${element.textContent} ${element.dataset.words} ${study.words}`);
  return { element, text, topic: plain(study.topic) };
});

// The first of these that finds anything decides. So "Li & Ma" is a name, and not three fragments.
function search(query) {
  const words = query.split(" ");
  const tests = [
    ({ text }) => text.includes(query),
    ({ text }) => words.every((word) => text.includes(word)),
    ({ text, topic }) => words.every((word) => text.includes(word) || topic.includes(word)),
  ];
  return tests.map((test) => claims.filter(test)).find((found) => found.length) ?? [];
}

function filter() {
  const found = new Set(search(plain(form.q.value)));
  const chosen = (element) => ["study", "basis", "status"].every((key) => ["", element.dataset[key]].includes(form[key].value));
  for (const claim of claims) claim.element.hidden = !(found.has(claim) && chosen(claim.element));
  for (const study of document.querySelectorAll(".claims")) study.hidden = !study.querySelector(".claim:not([hidden])");
  const count = claims.filter(({ element }) => !element.hidden).length;
  document.getElementById("shown").textContent = `${count} of ${claims.length} claims`;
}

function readUrl() {
  const query = new URLSearchParams(location.search);
  for (const field of fields) field.value = query.get(field.name) ?? "";
  filter();
}

form.addEventListener("input", () => {
  const query = new URLSearchParams(fields.filter((field) => field.value).map((field) => [field.name, field.value]));
  history.replaceState(null, "", `?${query}`);
  filter();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
addEventListener("pageshow", readUrl);
readUrl();
