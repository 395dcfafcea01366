const table = document.getElementById("students");
const rows = [...table.tBodies[0].rows];
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const panelOf = (row) => document.querySelector(row.querySelector("a").hash);

function applyFilter() {
  const name = search.value.trim().toLowerCase();
  for (const row of rows) {
    const tagged = !filter.value || row.dataset.tags.split(" ").includes(filter.value);
    row.hidden = panelOf(row).hidden = !(tagged && row.cells[0].textContent.toLowerCase().includes(name));
  }
  document.getElementById("shown").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

function sortBy(header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.setAttribute("aria-sort", "none");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) =>
    "value" in a.dataset ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent);
  rows.sort((a, b) => direction * compare(a.cells[header.cellIndex], b.cells[header.cellIndex]));
  table.tBodies[0].append(...rows);
}

function openPanel(panel) {
  panel.open = true;
  panel.scrollIntoView();
  panel.querySelector("summary").focus();
}

for (const header of table.tHead.rows[0].cells) header.querySelector("button").onclick = () => sortBy(header);
for (const row of rows) {
  const link = row.querySelector("a");
  link.onclick = (event) => {
    event.preventDefault();
    openPanel(panelOf(row));
  };
  panelOf(row).querySelector(".back").onclick = (event) => {
    event.preventDefault();
    link.focus();
  };
}
search.oninput = filter.onchange = applyFilter;
applyFilter();
if (/^#student-\d+$/.test(location.hash) && document.querySelector(location.hash)) {
  openPanel(document.querySelector(location.hash));
}
