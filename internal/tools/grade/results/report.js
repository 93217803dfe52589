// The page is whole without this script, which searches, filters and sorts it.

const list = document.querySelector("#rows");
const tools = document.querySelector("#tools");
const [search, filter, count] = tools.children;
const headings = [...document.querySelectorAll(".heading button")];

// So student2 comes before student10, and Ève beside Eva.
const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const students = [...list.children].map((element) => {
  const [name, ...marks] = element.firstElementChild.children;
  return {
    element,
    words: fold(name.textContent),
    reasons: element.dataset.reasons.split(","),
    keys: [name.querySelector("b").textContent, ...marks.map((mark) => Number(mark.textContent))],
  };
});

function narrow() {
  const words = fold(search.value).split(/\s+/);
  for (const student of students) {
    const fits = words.every((word) => student.words.includes(word));
    student.element.hidden = !fits || (filter.value !== "" && !student.reasons.includes(filter.value));
  }
  count.value = `${students.filter(({ element }) => !element.hidden).length} of ${students.length}`;
}

function sortBy(column) {
  const sign = headings[column].dataset.order === "up" ? -1 : 1;
  for (const heading of headings) delete heading.dataset.order;
  headings[column].dataset.order = sign > 0 ? "up" : "down";
  const byName = (a, b) => collator.compare(a.keys[0], b.keys[0]);
  students.sort((a, b) => sign * (column === 0 ? byName(a, b) : a.keys[column] - b.keys[column]) || byName(a, b));
  for (const { element } of students) list.append(element);
}

// An element for each line lets it wrap beside its number.
function splitListings(details) {
  for (const listing of details.querySelectorAll(".listing:not(:has(span))")) {
    const lines = listing.textContent.split(/(?<=\n)/);
    listing.replaceChildren();
    for (const line of lines) listing.appendChild(document.createElement("span")).textContent = line;
  }
}

function followLink() {
  const student = students.find(({ element }) => `#${element.id}` === decodeURIComponent(location.hash));
  if (!student) return;
  if (student.element.hidden) {
    search.value = filter.value = "";
    narrow();
  }
  student.element.open = true;
  student.element.scrollIntoView();
  student.element.firstElementChild.focus();
}

function opened({ target }) {
  if (!target.open) return;
  splitListings(target);
  target.firstElementChild.scrollIntoView({ block: "nearest" }); // the one that closed may have been above it
}

tools.hidden = false;
tools.addEventListener("input", narrow);
for (const [column, heading] of headings.entries()) heading.addEventListener("click", () => sortBy(column));
document.addEventListener("toggle", opened, true);
addEventListener("hashchange", followLink);
sortBy(0);
narrow();
followLink();
for (const details of document.querySelectorAll("details[open]")) splitListings(details);
