// Taking values away from the page.

/** A cell of CSV, as `write/cells.rs` makes one: a spreadsheet must not run any text. */
function csvCell(cell) {
  let text = plainText(cell);
  if (typeof cell === "string" && numberIn(cell) === null) {
    if (/^[+-]*$/.test(text)) return `[${text}]`;
    if (/^[=+\-@\t\r]/.test(text)) text = `'${text}`;
  }
  return /^#|[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function csvText(columns, rows) {
  return [columns, ...rows].map((row) => row.map(csvCell).join(",") + "\n").join("");
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = `${name.replace(/[^\w.,-]+/g, "-")}.csv`;
  link.click();
}

/** Buttons that copy and download `what`. `makeText` gives it as CSV. */
function addExport(parent, what, fileName, makeText) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(makeText());
      result.textContent = "Copied.";
    } catch {
      result.textContent = "This browser will not let the page copy. Download instead.";
    }
  };
  const buttons = add(parent, "div", { class: "controls" });
  addButton(buttons, `Copy ${what}`, copy);
  addButton(buttons, `Download ${what}`, () => download(fileName, makeText()));
  const result = add(buttons, "span", { role: "status" });
}

