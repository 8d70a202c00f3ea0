// One cell of a table. A number that JavaScript would round has come as text.

const collator = new Intl.Collator("en", { numeric: true });

/** Its number, which may be a BigInt, or null if it is none. */
function numberIn(cell) {
  if (typeof cell === "number" || typeof cell === "bigint") return cell;
  return typeof cell === "string" && /^-?\d{16,}$/.test(cell) ? BigInt(cell) : null;
}

/** Its text, with numbers as bare digits. */
function plainText(cell) {
  return Array.isArray(cell) ? `[${cell.map(plainText).join(", ")}]` : String(cell ?? "");
}

/** Its text as the page shows it. */
function shownText(cell) {
  const number = numberIn(cell);
  return number === null ? plainText(cell) : grouped(number);
}

/** Numbers come in order, and before any text. */
function compareCells(a, b) {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== null && y !== null) return (x > y) - (x < y);
  if (x !== null || y !== null) return x === null ? 1 : -1;
  const [first, second] = [plainText(a), plainText(b)];
  // The digits of a code are no number: octal:0.07 comes before octal:0.1.
  if (first.includes(".") || second.includes(".")) return (first > second) - (first < second);
  // Those of a set are: subtraction:2 comes before subtraction:10.
  return collator.compare(first, second);
}

