// The page, from top to bottom. `page.rs` writes its data.

/** How many rows have each word of `meanings` in a column. A click on a count lists those rows. */
function addCounts(parent, listing, column, meanings) {
  const place = listing.rows.columns.indexOf(column);
  if (place < 0) return;
  const list = add(parent, "ul", { class: "counts", "aria-label": `${listing.heading} by ${column}` });
  for (const [word, meaning] of Object.entries(meanings)) {
    const count = listing.rows.cells.filter((row) => plainText(row[place]) === word).length;
    if (count === 0) continue;
    const item = add(list, "li");
    addButton(item, `${grouped(count)} ${word}`, () => listing.ask(`${column} == ${word}`), { class: word });
    item.append(`: ${meaning}`);
  }
}

/** The commands that make this page, and the files that they read. */
function addRecipe(parent, { commands, sources }) {
  if (commands.length === 0) return;
  addText(parent, "h2", "To reproduce this page");
  addText(parent, "pre", commands.join("\n"));
  for (const [name, text] of sources) {
    const source = add(parent, "details");
    addText(source, "summary", name);
    addText(source, "pre", text);
  }
}

/** The rows of a table, or the games of a sweep, which open. */
function addTable(parent, rows, details) {
  const choices = { id: "rows", heading: "Rows", rows, address: new Address("") };
  if (details.length === 0) return new Listing(parent, choices);
  const addDetail = (room, index) => {
    addGame(room, details[index], (name) => rows.cells[index][rows.columns.indexOf(name)]);
  };
  const listing = new Listing(parent, { ...choices, heading: "Games", addDetail });
  listing.section.firstChild.after(addText(parent, "p", "Choose a game to see its chart and its values."));
  return listing;
}

function showPage({ head, verdicts, table, details }) {
  const main = document.querySelector("main");
  document.title = head.title;
  addText(main, "h1", head.title);
  for (const note of head.notes) addText(main, "p", note);
  const counts = add(main, "div");
  addRecipe(main, head);
  for (const svg of head.pictures) addPicture(main, svg);

  if (verdicts.rows.length > 0) {
    const rows = new Rows(verdicts, head.aliases);
    const listing = new Listing(main, { id: "verdicts", heading: "Verdicts", rows, address: new Address("verdicts-") });
    addText(counts, "h2", "Claims");
    addCounts(counts, listing, "verdict", VERDICT_MEANINGS);
    addText(counts, "h2", "Status of the games");
  }
  addCounts(counts, addTable(main, new Rows(table, head.aliases), details), "status", STATUS_MEANINGS);
}

showPage(JSON.parse(document.getElementById("data").textContent));
