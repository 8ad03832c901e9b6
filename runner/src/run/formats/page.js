// Without a script the page lists every case. With one, the form and the matrix filter them.
const form = document.querySelector("form");
const cases = [...document.querySelectorAll(".case")];
const facets = ["outcome", "capability", "section"];

function filter() {
  const words = form.elements.text.value.trim().toLowerCase();
  for (const entry of cases) {
    const fits = facets.every((name) => ["", entry.dataset[name]].includes(form.elements[name].value));
    const text = entry.children[0].textContent + entry.children[1].textContent;
    entry.hidden = !(fits && text.toLowerCase().includes(words));
  }
  form.querySelector("output").value = `${cases.filter((entry) => !entry.hidden).length} of ${cases.length}`;
}

for (const cell of document.querySelectorAll("td button")) {
  cell.addEventListener("click", () => {
    for (const name of [...facets, "text"]) form.elements[name].value = cell.dataset[name] ?? "";
    filter();
    document.getElementById("cases").scrollIntoView();
  });
}
for (const link of document.querySelectorAll(".case a")) {
  link.addEventListener("click", () => {
    const failure = document.getElementById(link.getAttribute("href").slice(1));
    failure.open = failure.parentElement.open = true;
  });
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
