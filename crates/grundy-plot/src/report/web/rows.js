// Sorting and searching the rows of a table. A row is known by its index in the data.

const ASCENDING = { name: "ascending", sign: 1 };
const DESCENDING = { name: "descending", sign: -1 };
const MISERE = "misere:";

/** The rows of a table, in the order that the reader has chosen. */
class Rows {
  /** `aliases` has the customary names of games, by their full ones. */
  constructor({ columns, ownNames, rows }, aliases) {
    this.columns = columns;
    this.ownNames = columns.map((name, place) => ownNames[place] ?? name);
    this.cells = rows;
    this.aliases = new Map(Object.entries(aliases));
    this.order = rows.map((_, index) => index);
    const isText = (cell) => cell !== null && numberIn(cell) === null;
    this.isNumeric = columns.map((_, column) => !this.hasCell(column, isText));
    // The text of each row, which is not made until a search needs it.
    this.texts = null;
  }

  /** Whether some cell of `column` passes `test`. */
  hasCell(column, test) {
    return this.cells.some((row) => test(row[column]));
  }

  /** The column that a search calls `name`, or -1. */
  placeOf(name) {
    const isCalled = (own, place) => [own, this.ownNames[place]].some((it) => it.toLowerCase() === name);
    const place = this.columns.findIndex(isCalled);
    return place < 0 && name === "g" ? this.placeOf("grundy") : place;
  }

  /** The customary name of the game in a cell, or an empty text. */
  aliasOf(cell) {
    if (typeof cell !== "string") return "";
    const play = cell.startsWith(MISERE) ? MISERE : "";
    const alias = this.aliases.get(cell.slice(play.length).split(" ")[0]);
    return alias ? play + alias : "";
  }

  /** Empty cells come last in either direction, and ties keep the order of the data. */
  sortBy(column, direction) {
    this.order.sort((i, j) => {
      if (column < 0) return i - j;
      const a = this.cells[i][column];
      const b = this.cells[j][column];
      return (a === null) - (b === null) || direction.sign * compareCells(a, b) || i - j;
    });
  }

  /** The rows that match `query`, in order. Case does not matter. */
  search(query) {
    return this.order.filter(Query.parse(query, this));
  }

  /** A word may be anywhere in a row. As in claims, `lose` and `win` are about its value. */
  testForWord(word) {
    const value = Math.max(this.placeOf("grundy"), this.placeOf("outcome"));
    if (value >= 0 && (word === "lose" || word === "win")) {
      const loses = (cell) => cell === 0 || cell === "P";
      const test = (cell) => cell !== null && loses(cell) === (word === "lose");
      return (index) => test(this.cells[index][value]);
    }
    const spellings = (cell) => `${plainText(cell)} ${shownText(cell)} ${this.aliasOf(cell)}`;
    this.texts ??= this.cells.map((row) => row.map(spellings).join(" ").toLowerCase());
    return (index) => this.texts[index].includes(word);
  }

  /** A game equals its customary name, and its code. An empty cell equals `none`. */
  areEqual(a, b) {
    const [x, y] = [numberIn(a), numberIn(b)];
    if (x !== null && y !== null) return compareCells(x, y) === 0;
    const spellings = (cell) => {
      const text = cell === null ? "none" : plainText(cell).toLowerCase();
      return [text, this.aliasOf(cell) || text, text.replace(/^octal:/, "")];
    };
    const others = spellings(b);
    return spellings(a).some((text) => others.includes(text));
  }
}

