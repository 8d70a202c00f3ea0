// A table with a search box, headings that sort, and rows that open.

/** Only this many rows are ever in the document, so a table of any size stays quick. */
const PAGE_ROWS = 100;
/** The cells of these columns are styled by their text, as in `.proved`. */
const STYLED_COLUMNS = ["status", "verdict"];

class Listing {
  /** If there is an `addDetail(parent, index)`, the rows open to show what it adds. */
  constructor(section, rows, addDetail) {
    this.rows = rows;
    this.addDetail = addDetail;
    // A column of empty cells is left out.
    this.columns = rows.columns
      .map((name, place) => {
        const isNumeric = rows.hasCell(place, (cell) => typeof cell === "number");
        return { name, place, isNumeric };
      })
      .filter(({ place }) => rows.hasCell(place, (cell) => cell !== null));
    this.addControls(section);
    this.addTable(section);
    this.search();
  }

  addControls(section) {
    const controls = add(section, "div", { class: "controls" });
    this.searchBox = add(controls, "input", {
      type: "search",
      placeholder: "Search: words, or column=value",
      "aria-label": "Search",
    });
    this.previous = addText(controls, "button", "Previous");
    this.counter = add(controls, "output");
    this.next = addText(controls, "button", "Next");

    this.searchBox.oninput = () => this.search();
    this.previous.onclick = () => this.showFrom(this.first - PAGE_ROWS);
    this.next.onclick = () => this.showFrom(this.first + PAGE_ROWS);
  }

  addTable(section) {
    const table = add(add(section, "div", { class: "scroll" }), "table");
    this.headings = add(add(table, "thead"), "tr");
    this.body = add(table, "tbody");
    for (const column of this.columns) {
      const heading = add(this.headings, "th", { class: column.isNumeric ? "number" : "" });
      addText(heading, "button", column.name);
      heading.onclick = () => this.sortBy(column, heading);
    }
  }

  /** A second click on a heading turns the order round. */
  sortBy(column, heading) {
    const wasAscending = heading.getAttribute("aria-sort") === ASCENDING.name;
    const direction = wasAscending ? DESCENDING : ASCENDING;
    for (const other of this.headings.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction.name);
    this.rows.sortBy(column.place, direction);
    this.search();
  }

  search() {
    this.matches = this.rows.search(this.searchBox.value);
    this.showFrom(0);
  }

  /** Shows a page of the matches, after skipping the `first` of them. */
  showFrom(first) {
    this.first = first;
    const page = this.matches.slice(first, first + PAGE_ROWS);
    this.body.replaceChildren();
    for (const index of page) this.addRow(index);

    const total = this.matches.length;
    const range = `${grouped(first + 1)} to ${grouped(first + page.length)}`;
    this.counter.textContent = page.length > 0 ? `${range} of ${grouped(total)}` : "No rows";
    this.previous.disabled = first === 0;
    this.next.disabled = first + PAGE_ROWS >= total;
  }

  addRow(index) {
    const line = add(this.body, "tr");
    for (const column of this.columns) {
      const cell = this.rows.cells[index][column.place];
      const text = typeof cell === "number" ? grouped(cell) : (cell ?? "");
      addText(line, "td", text, { class: classOfCell(column, cell) });
    }
    if (this.addDetail) this.letOpen(line, index);
  }

  letOpen(line, index) {
    line.className = "opens";
    line.tabIndex = 0;
    line.setAttribute("aria-expanded", false);
    line.onclick = () => this.toggle(line, index);
    line.onkeydown = (event) => {
      if (event.key === "Enter") line.click();
    };
  }

  toggle(line, index) {
    const wasOpen = line.getAttribute("aria-expanded") === "true";
    line.setAttribute("aria-expanded", !wasOpen);
    if (wasOpen) {
      line.nextSibling.remove();
      return;
    }
    const below = document.createElement("tr");
    this.addDetail(add(below, "td", { colspan: this.columns.length }), index);
    line.after(below);
  }
}

function classOfCell(column, cell) {
  if (column.isNumeric) return "number";
  return STYLED_COLUMNS.includes(column.name) ? cell : "";
}

/** Appends a section that lists `table`, which has `columns` and `rows`. */
function addListing(id, heading, table, addDetail = null) {
  const section = add(document.body, "section", { id });
  addText(section, "h2", heading);
  new Listing(section, new Rows(table), addDetail);
}

