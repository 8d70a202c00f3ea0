// What the columns and their words mean.

const STATUS_MEANINGS = {
  proved: "a theorem gives the period for all heaps",
  observed: "a period holds up to the last heap computed",
  partial: "the quotient is proved up to the last heap computed",
  none: "no period shows",
  tabulated: "a whole space was computed",
  failed: "see the error column",
};

const VERDICT_MEANINGS = {
  false: "the claim fails on some row",
  undecided: "there was no row to test",
  checked: "the claim holds on every row, which is no proof beyond them",
};

/** All that some columns can hold, in lower case. */
const WORDS_OF_COLUMNS = {
  status: Object.keys(STATUS_MEANINGS),
  verdict: Object.keys(VERDICT_MEANINGS),
  stop: ["proof", "max", "end", "time", "memory", "order", "error"],
  outcome: ["p", "n"],
};

const OF_POSITIONS = {
  n: "the size of the heap",
  string: "the position",
  position: "the position",
  grundy: "the Grundy value, which is 0 if the player to move loses",
  outcome: "P if the player to move loses, and N if that player wins",
  count: "how many positions have these values",
};

const OF_GAMES = {
  game: "the game's full name",
  status: "how well its period is known: proved, observed or none; or partial, tabulated, or failed",
  preperiod: "the first heap from which the values repeat",
  period: "the number of heaps after which they repeat",
  saltus: "what the values rise by in each period",
  computed: "the last heap whose value was computed",
  max_value: "the largest value that was met",
  stop: "why the work ended: a proof, the last heap (max), the end of a space, its budget (work), time, memory, too large a quotient (order) or an error",
  same_as: "a game with the same values, whose work this one shares",
  shift: "this game's heap n + shift is that game's heap n",
  job: "the part of the study that it belongs to",
  piles: "the number of piles in its table",
  min: "the smallest pile in its table",
  max: "the largest pile in its table",
  length: "the length of the strings in its table",
  rows: "the number of rows in its table",
  losing: "how many of those the player to move loses",
  error: "why it failed",
  order: "the number of elements of its misère quotient",
  p_portion: "how many of those lose",
  rare_heaps: "how many heaps have a rare value, under the best mask",
  last_rare: "the last of those heaps",
};

const OF_VERDICTS = {
  job: OF_GAMES.job,
  subject: "the table that the claim was tested on",
  claim: "what was tested on each row",
  verdict: "checked if it holds on every row, false if not, undecided if there was none",
  checked: "the number of rows tested",
  failed: "the number of rows on which it is false",
  counterexample: "the smallest of those",
};

/** What a column means in a table with these `columns`, or an empty text if that is not known. */
function meaningOf(name, columns) {
  const known = (meanings) => (Object.hasOwn(meanings, name) ? meanings[name] : "");
  if (columns.includes("verdict")) return known(OF_VERDICTS);
  if (columns.includes("preperiod")) return known(OF_GAMES) || "a part of the game's name that varies";
  return /^p\d+$/.test(name) ? `the size of pile ${name.slice(1)}` : known(OF_POSITIONS);
}

