// Sorting and searching the rows of a table. A row is known by its index in the data.

const ASCENDING = { name: "ascending", sign: 1 };
const DESCENDING = { name: "descending", sign: -1 };

const collator = new Intl.Collator("en", { numeric: true });

function compareCells(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  const first = String(a);
  const second = String(b);
  // The digits of a code are no number: octal:0.07 comes before octal:0.1.
  if (first.includes(".") || second.includes(".")) return (first > second) - (first < second);
  // Those of a set are: subtraction:2 comes before subtraction:10.
  return collator.compare(first, second);
}

/** The rows of a table, in the order that the reader has chosen. */
class Rows {
  constructor({ columns, rows }) {
    this.columns = columns;
    this.cells = rows;
    this.order = rows.map((_, index) => index);
    // The text of each row, which is not made until a search needs it.
    this.texts = null;
  }

  /** Whether some cell of `column` passes `test`. */
  hasCell(column, test) {
    return this.cells.some((row) => test(row[column]));
  }

  /** Empty cells come last in either direction, and ties keep the order of the data. */
  sortBy(column, direction) {
    this.order.sort((i, j) => {
      const a = this.cells[i][column];
      const b = this.cells[j][column];
      return (a === null) - (b === null) || direction.sign * compareCells(a, b) || i - j;
    });
  }

  /** The rows that match every word of `query`, in order. Case does not matter. */
  search(query) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = words.map((word) => this.testFor(word));
    return this.order.filter((index) => tests.every((test) => test(index)));
  }

  /** A word such as "period=12" must match that cell whole. Any other may be anywhere in a row. */
  testFor(word) {
    const column = this.columns.findIndex((name) => word.startsWith(name.toLowerCase() + "="));
    if (column >= 0) {
      const wanted = word.slice(word.indexOf("=") + 1);
      return (index) => String(this.cells[index][column] ?? "").toLowerCase() === wanted;
    }
    this.texts ??= this.cells.map((row) => row.join(" ").toLowerCase());
    return (index) => this.texts[index].includes(word);
  }
}

