// A table with a search box, headings that sort, and rows that open.

/** Only this many rows are ever in the document, so a table of any size stays quick. */
const PAGE_ROWS = 100;
/** The cells of these columns are styled by their text, as in `.proved`. */
const STYLED_COLUMNS = ["status", "verdict"];
const NO_ROW = -1;

class Listing {
  /**
   * Appends a section with this `id` and `heading`. Its choices are kept in `address`.
   * If there is an `addDetail(parent, index)`, the rows open to show what it adds.
   */
  constructor(parent, { id, heading, rows, address, addDetail = null }) {
    Object.assign(this, { id, heading, rows, address, addDetail });
    // A column of empty cells is left out.
    this.columns = rows.columns
      .map((name, place) => ({ name, place, meaning: meaningOf(name, rows.columns) }))
      .filter(({ place }) => rows.hasCell(place, (cell) => cell !== null));
    this.section = add(parent, "section", { id, "aria-labelledby": `${id}-heading` });
    addText(this.section, "h2", heading, { id: `${id}-heading` });
    this.addMeanings();
    this.addControls();
    this.addTable();
    const matchingRows = () => this.matches.map((index) => rows.cells[index]);
    addExport(this.section, "these rows", id, () => csvText(rows.columns, matchingRows()));
    this.followAddress();
    window.addEventListener("hashchange", () => this.followAddress());
  }

  addMeanings() {
    const explained = this.columns.filter((column) => column.meaning);
    if (explained.length === 0) return;
    const meanings = add(this.section, "details");
    addText(meanings, "summary", "What the columns mean");
    const list = add(meanings, "dl");
    for (const { name, meaning } of explained) {
      addText(list, "dt", name);
      addText(list, "dd", meaning);
    }
  }

  addControls() {
    const controls = add(this.section, "div", { class: "controls" });
    const example = this.columns.find(({ place }) => this.rows.isNumeric[place])?.name ?? "n";
    this.searchBox = add(controls, "input", {
      type: "search",
      placeholder: `Search: words, or as in ${example} > 10`,
      "aria-label": `Search the ${this.heading.toLowerCase()}`,
      "aria-describedby": `${this.id}-problem`,
      autocapitalize: "none",
      spellcheck: false,
    });
    this.previous = addButton(controls, "Previous", () => this.turnPage(-PAGE_ROWS));
    this.counter = add(controls, "output");
    this.next = addButton(controls, "Next", () => this.turnPage(PAGE_ROWS));
    this.problem = add(this.section, "p", { id: `${this.id}-problem`, class: "false", role: "status" });
    this.searchBox.oninput = () => this.changeMatches();
  }

  addTable() {
    const labelled = { "aria-labelledby": `${this.id}-heading` };
    const scroller = add(this.section, "div", { class: "scroll", tabindex: 0, role: "group", ...labelled });
    const table = add(scroller, "table", labelled);
    const headings = add(add(table, "thead"), "tr");
    this.body = add(table, "tbody");
    for (const column of this.columns) {
      const style = this.rows.isNumeric[column.place] ? "number" : "";
      column.heading = add(headings, "th", { scope: "col", class: style, title: column.meaning });
      const ownName = this.rows.ownNames[column.place];
      const label = ownName === column.name ? ownName : `${ownName} (${column.name})`;
      addText(column.heading, "button", label, { type: "button" });
      column.heading.onclick = () => this.sortByHeading(column);
    }
  }

  /** Shows what the address asks for. */
  followAddress() {
    const sorted = this.columns.find(({ name }) => name === this.address.get("sort"));
    this.sortBy(sorted, this.address.get("order") === DESCENDING.name ? DESCENDING : ASCENDING);
    this.searchBox.value = this.address.get("search");
    this.findMatches();
    this.open = this.addDetail ? this.rowNamed(this.address.get("open")) : NO_ROW;
    const openPlace = this.matches.indexOf(this.open);
    const askedPage = Math.max(parseInt(this.address.get("page")) || 1, 1);
    const place = openPlace >= 0 ? openPlace : Math.min((askedPage - 1) * PAGE_ROWS, this.matches.length - 1);
    this.showFrom(Math.max(place - (place % PAGE_ROWS), 0));
    this.body.querySelector("[aria-expanded=true]")?.closest("tr").scrollIntoView();
  }

  writeAddress() {
    const isShown = this.matches.slice(this.first, this.first + PAGE_ROWS).includes(this.open);
    this.address.set({
      search: this.searchBox.value,
      sort: this.sorted?.name ?? "",
      order: this.direction === DESCENDING ? DESCENDING.name : "",
      page: this.first > 0 ? this.first / PAGE_ROWS + 1 : "",
      open: isShown ? this.nameOf(this.open) : "",
    });
  }

  /** A row is called by its first cell. A later one with the same gets its index too. */
  nameOf(index) {
    const name = plainText(this.rows.cells[index][0]);
    return this.rowNamed(name) === index ? name : `${name}@${index}`;
  }

  rowNamed(name) {
    const isNamed = (row, index) => name === row[0] || name === `${row[0]}@${index}`;
    return this.rows.cells.findIndex(isNamed);
  }

  /** Searches for `query`, as if the reader had typed it. */
  ask(query) {
    this.searchBox.value = query;
    this.changeMatches();
    this.searchBox.focus();
  }

  /** A second click on a heading turns the order round. */
  sortByHeading(column) {
    const wasAscending = this.sorted === column && this.direction === ASCENDING;
    this.sortBy(column, wasAscending ? DESCENDING : ASCENDING);
    this.changeMatches();
  }

  /** Without a `column`, the rows have the order of the data. */
  sortBy(column, direction) {
    this.sorted?.heading.removeAttribute("aria-sort");
    this.sorted = column;
    this.direction = direction;
    column?.heading.setAttribute("aria-sort", direction.name);
    this.rows.sortBy(column?.place ?? -1, direction);
  }

  changeMatches() {
    this.findMatches();
    this.showFrom(0);
    this.writeAddress();
  }

  findMatches() {
    let problem = "";
    try {
      this.matches = this.rows.search(this.searchBox.value);
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      this.matches = [];
      problem = `This search is not understood: ${error.message}.`;
    }
    this.problem.textContent = problem;
    this.searchBox.setAttribute("aria-invalid", problem !== "");
  }

  turnPage(step) {
    if (this.first + step < 0 || this.first + step >= this.matches.length) return;
    this.showFrom(this.first + step);
    this.writeAddress();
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
    // A button that is disabled outright would lose the keyboard's place.
    this.previous.setAttribute("aria-disabled", first === 0);
    this.next.setAttribute("aria-disabled", first + PAGE_ROWS >= total);
  }

  addRow(index) {
    const line = add(this.body, "tr");
    for (const { name, place } of this.columns) {
      const cell = this.rows.cells[index][place];
      const word = STYLED_COLUMNS.includes(name) ? cell : "";
      const style = this.rows.isNumeric[place] ? "number" : word;
      addText(line, "td", shownText(cell), { class: style, "data-alias": this.rows.aliasOf(cell) });
    }
    if (this.addDetail) this.letOpen(line, index);
  }

  /** The name becomes a button, for the keyboard. A pointer may click anywhere on the row. */
  letOpen(line, index) {
    const cell = line.firstChild;
    const name = cell.textContent;
    cell.replaceChildren();
    cell.setAttribute("role", "rowheader");
    addText(cell, "button", name, { type: "button", "aria-expanded": false });
    line.className = "opens";
    line.onclick = () => {
      const wasOpen = this.open === index;
      this.close();
      if (!wasOpen) this.expand(line, index);
      this.writeAddress();
    };
    if (this.open === index) this.expand(line, index);
  }

  close() {
    this.open = NO_ROW;
    this.body.querySelector(".opens [aria-expanded=true]")?.setAttribute("aria-expanded", false);
    this.body.querySelector(".detail")?.closest("tr").remove();
  }

  expand(line, index) {
    this.open = index;
    line.querySelector("button").setAttribute("aria-expanded", true);
    const below = document.createElement("tr");
    line.after(below);
    const cell = add(below, "td", { colspan: this.columns.length });
    this.addDetail(add(cell, "div", { class: "detail" }), index);
  }
}

