// What opens under a game's row: its charts, its values, and the commands that give them.

const OUTCOME_LETTERS = ["P", "N"];

/** A sentence on what a stretch from `first` to `last` shows of a period. */
function describePeriod(first, last, { preperiod, period }) {
  if (period === null) return "No period shows.";
  if (preperiod > last) return "All of them are in the preperiod, which is grey.";
  const grey = preperiod > first ? "Grey is the preperiod, and yellow" : "Yellow is";
  const part = preperiod + period > last + 1 ? "the start of " : "";
  return `${grey} ${part}the first period: ${grouped(period)} heaps from ${grouped(preperiod)}.`;
}

/** The chart of a stretch of one game, its caption, and ways to take its values. */
function addStretch(parent, stretch, game) {
  const { first, values } = stretch;
  const last = first + values.length - 1;
  const heaps = `Heaps ${grouped(first)} to ${grouped(last)}`;
  const caption = `${heaps}; losing heaps are orange. ${describePeriod(first, last, game)}`;
  const column = game.hasOutcomes ? "outcome" : "grundy";
  const cell = (value) => (game.hasOutcomes ? OUTCOME_LETTERS[value] : value);

  const chart = new SequenceChart(parent, stretch, `A chart of ${game.name}. ${caption}`);
  if (game.period !== null) {
    chart.addBand(0, game.preperiod, COLOURS.preperiod);
    chart.addBand(game.preperiod, game.preperiod + game.period, COLOURS.firstPeriod);
  }
  chart.addAxes(game.hasOutcomes ? "outcome" : "Grundy value", (value) => shownText(cell(value)));
  chart.addDots();
  addText(parent, "p", caption, { class: "aside" });

  const listed = add(parent, "details");
  addText(listed, "summary", `The values of ${heaps.toLowerCase()}`);
  addText(listed, "p", values.map(cell).join(", "));
  addText(parent, "pre", `${game.valuesCommand}${first > 0 ? ` --min ${first}` : ""} --max ${last}`);
  const rows = () => values.map((value, place) => [first + place, cell(value)]);
  addExport(parent, "values", `${game.name}-${first}-${last}`, () => csvText(["n", column], rows()));
}

/** `packed` is a `PackedDetail` of `page.rs`, and `cell(name)` gives a cell of the game's row. */
function addGame(parent, packed, cell) {
  const [command, valuesCommand, stretches, hasOutcomes, pictures, table, text] = packed;
  const name = cell("game");
  const game = { name, preperiod: cell("preperiod"), period: cell("period"), hasOutcomes, valuesCommand };
  addText(parent, command ? "pre" : "p", command || cell("error"));
  if (text) addText(parent, "pre", text);
  for (const stretch of stretches) addStretch(parent, stretch, game);
  for (const svg of pictures) addPicture(parent, svg);
  if (table !== null) {
    addExport(parent, "values", name, () => table);
  } else if (cell("rows") !== null) {
    addText(parent, "p", "Its rows are too many for this page; the command writes them.", { class: "aside" });
  }
}

