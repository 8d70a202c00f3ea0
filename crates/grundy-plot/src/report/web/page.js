// The page, from top to bottom. `page.rs` writes its data.

const STATUS_MEANINGS = {
  proved: "a theorem gives the period for all heaps",
  observed: "a period holds up to the last heap computed",
  none: "no period shows",
  tabulated: "a whole space was computed",
  failed: "see the error column",
};

/** How many games of a sweep have each status. */
function addStatusCounts({ columns, rows }) {
  const column = columns.indexOf("status");
  if (column < 0) return;
  const list = add(document.body, "ul");
  for (const [status, meaning] of Object.entries(STATUS_MEANINGS)) {
    const count = rows.filter((row) => row[column] === status).length;
    if (count > 0) addText(list, "li", `${grouped(count)} ${status}: ${meaning}`);
  }
}

/** The command that made the data, and the files that it reads. */
function addRecipe({ command, sources }) {
  if (command) {
    addText(document.body, "h2", "To reproduce");
    addText(document.body, "pre", command);
  }
  for (const [name, text] of sources) {
    const source = add(document.body, "details");
    addText(source, "summary", name);
    addText(source, "pre", text);
  }
}

/** The games of a sweep, each of which opens to show its charts and its command. */
function addGames(table, details) {
  addListing("rows", "Games (click one for its chart)", table, (parent, index) => {
    const [command, values, pictures] = details[index];
    const cell = (name) => table.rows[index][table.columns.indexOf(name)];
    if (values.length > 0) addSequence(parent, values, cell("preperiod"), cell("period"));
    for (const svg of pictures) addPicture(parent, svg);
    if (command) addText(parent, "pre", command);
  });
}

function showPage({ head, verdicts, table, details }) {
  document.title = head.title;
  addText(document.body, "h1", head.title);
  for (const note of head.notes) addText(document.body, "p", note);
  addStatusCounts(table);
  addRecipe(head);
  for (const svg of head.pictures) addPicture(document.body, svg);
  if (verdicts.rows.length > 0) addListing("verdicts", "Verdicts", verdicts);
  if (details.length > 0) {
    addGames(table, details);
  } else {
    addListing("rows", "Rows", table);
  }
}

showPage(JSON.parse(document.getElementById("data").textContent));
