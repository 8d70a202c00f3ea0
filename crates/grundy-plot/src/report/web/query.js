// A search as a test of rows: words to find, and comparisons as in claims, such as `period > 100`.
//
// Parts that stand side by side must all hold. `and`, `or`, `not` and brackets work as in claims.

class QueryError extends Error {}

const COMPARISONS = {
  "==": (order) => order === 0,
  "=": (order) => order === 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};
const EQUALITIES = ["==", "=", "!="];

/** As in claims, a remainder has the sign of its divisor. */
const remainder = (a, b) => ((a % b) + b) % b;
const SUMS = { "+": (a, b) => a + b, "-": (a, b) => a - b };
const PRODUCTS = {
  "*": (a, b) => a * b,
  "%": (a, b) => (b === 0n ? null : remainder(a, b)),
  "//": (a, b) => (b === 0n ? null : (a - remainder(a, b)) / b),
};

/** A text in quotes, an operator, or a word. Names and strings have `+` and `-` in them. */
const TOKEN = /"[^"]*"?|'[^']*'?|[<>=!]+|\/\/|[&|^~]+|[()*%]|[^\s"'<>=!()*%/&|^~]+|\//g;
const NUMBER = /^(-?(?:\d{1,3}(?:,\d{3})+|\d+))(?:e(\d{1,2}))?$/;
const TYPESET = { "≥": ">=", "≤": "<=", "≠": "!=" };
/** What a token must not begin with where a word or a number is due. */
const SIGN = /^[<>=!()*%/&|^~]/;
const KEYWORDS = ["and", "or", "not", "in", "is"];

/** Each method reads one part of the query, and gives a function of a row's index. */
class Query {
  /** Gives the test of a row of `rows`, or throws a `QueryError`. */
  static parse(text, rows) {
    const query = new Query(text, rows);
    if (query.tokens.length === 0) return () => true;
    const test = query.either();
    if (query.peek() !== undefined) query.refuseNext();
    return test;
  }

  constructor(text, rows) {
    const plain = text.toLowerCase().replace(/[≥≤≠]/g, (sign) => TYPESET[sign]).replace(/(?<=\w)['’](?=s\b)/g, "");
    this.tokens = plain.match(TOKEN) ?? [];
    this.place = 0;
    this.rows = rows;
  }

  peek() {
    return this.tokens[this.place];
  }

  /** Takes the next token if it is one of `choices`. */
  take(...choices) {
    return choices.includes(this.peek()) ? this.tokens[this.place++] : null;
  }

  refuseNext() {
    const before = this.tokens[this.place - 1];
    if (this.peek() === undefined) throw new QueryError(`something is missing after ${before}`);
    const advice = /^[&|]/.test(this.peek()) ? "; write and, or" : "";
    throw new QueryError(`${this.peek()} is not expected here${advice}`);
  }

  either() {
    const tests = [this.all()];
    while (this.take("or")) tests.push(this.all());
    return (index) => tests.some((test) => test(index));
  }

  all() {
    const tests = [this.negation()];
    while (this.take("and") || ![undefined, "or", ")"].includes(this.peek())) {
      tests.push(this.negation());
    }
    return (index) => tests.every((test) => test(index));
  }

  negation() {
    if (this.take("not")) {
      const test = this.negation();
      return (index) => !test(index);
    }
    if (this.peek() === "(" && !this.opensNumber()) return this.bracketed(() => this.either());
    return this.comparison();
  }

  /** Whether an operator follows the brackets that open here, as in `(a + b) % 2 == 0`. */
  opensNumber() {
    let depth = 0;
    const isLast = (token) => (depth += (token === "(") - (token === ")")) === 0;
    const after = this.tokens[this.place + this.tokens.slice(this.place).findIndex(isLast) + 1];
    return [COMPARISONS, SUMS, PRODUCTS].some((operators) => Object.hasOwn(operators, after));
  }

  bracketed(readInside) {
    this.take("(");
    const inside = readInside();
    if (!this.take(")")) throw new QueryError("a bracket is not closed");
    return inside;
  }

  /** A chain such as `10 < period <= 100`, or else a word to find. */
  comparison() {
    const tests = [];
    let left = this.arithmetic(SUMS);
    for (let operator; (operator = this.take(...Object.keys(COMPARISONS))); ) {
      const right = this.asValueOf(left, this.arithmetic(SUMS));
      tests.push(this.compared(left, operator, right));
      left = right;
    }
    if (tests.length > 0) return (index) => tests.every((test) => test(index));
    // As in claims, a number is true unless it is 0.
    if (left.varies && left.isNumeric) return (index) => Boolean(numberIn(left.value(index)));
    if (left.word === undefined) throw new QueryError("compare that with something, as in > 100");
    return this.rows.testForWord(left.word);
  }

  /** In `stop == error` the last word is a value of `stop`, though it names a column too. */
  asValueOf(left, right) {
    if (!left.varies || left.isNumeric || !right.varies || right.word === undefined) return right;
    const isValue = this.rows.hasCell(this.rows.placeOf(left.word), (cell) => cell === right.word);
    return isValue || right.isNumeric ? { word: right.word, value: () => right.word } : right;
  }

  compared(left, operator, right) {
    if (!left.varies && !right.varies) this.refuseName(left.word);
    const isEquality = EQUALITIES.includes(operator);
    for (const [side, other] of [[left, right], [right, left]]) {
      const needsNumber = !isEquality || (other.isNumeric && other.varies);
      const isEmptiness = isEquality && side.word === "none";
      if (needsNumber && !isEmptiness) this.requireNumber(side);
      if (other.varies && !side.varies) this.requireKnownWord(other.word, side.word);
    }
    const holds = COMPARISONS[operator];
    if (isEquality) {
      const areEqual = (index) => this.rows.areEqual(left.value(index), right.value(index));
      return (index) => holds(areEqual(index) ? 0 : 1);
    }
    // An empty cell is neither larger nor smaller than any.
    return (index) => {
      const [a, b] = [numberIn(left.value(index)), numberIn(right.value(index))];
      return a !== null && b !== null && holds(compareCells(a, b));
    };
  }

  /** A misspelt status would match no row, or with `!=` every row. */
  requireKnownWord(column, word) {
    const words = Object.hasOwn(WORDS_OF_COLUMNS, column) ? WORDS_OF_COLUMNS[column] : null;
    const isMet = () => this.rows.hasCell(this.rows.placeOf(column), (cell) => this.rows.areEqual(cell, word));
    if (words === null || words.includes(word) || isMet()) return;
    throw new QueryError(`${word} is no ${column}; it can be ${words.join(", ")}`);
  }

  requireNumber(operand) {
    if (operand.isNumeric) return;
    if (operand.varies) throw new QueryError(`the column ${operand.word} does not hold numbers`);
    throw new QueryError(`${operand.word} is neither a whole number nor a column`);
  }

  refuseName(word) {
    if (/\w[+-]\w/.test(word ?? "")) throw new QueryError("+ and - need spaces around them");
    const names = this.rows.columns.join(", ");
    throw new QueryError(`there is no column ${word ?? "in it"}; the columns are ${names}`);
  }

  /** An operand has its `value` in each row, and says whether it `varies` and `isNumeric`. */
  arithmetic(operators) {
    const readPart = () => (operators === SUMS ? this.arithmetic(PRODUCTS) : this.atom());
    let result = readPart();
    for (let operator; (operator = this.take(...Object.keys(operators))); ) {
      const parts = [result, readPart()];
      const apply = operators[operator];
      parts.forEach((part) => this.requireNumber(part));
      const value = (index) => {
        const [a, b] = parts.map((part) => numberIn(part.value(index)));
        return a === null || b === null ? null : apply(BigInt(a), BigInt(b));
      };
      result = { value, isNumeric: true, varies: parts.some((part) => part.varies) };
    }
    return result;
  }

  atom() {
    const token = this.peek();
    if (token === "(") return this.bracketed(() => this.arithmetic(SUMS));
    if (token === undefined || KEYWORDS.includes(token) || SIGN.test(token)) {
      this.refuseNext();
    }
    this.place++;
    if (/^["']/.test(token)) {
      if (token.length < 2 || token.at(-1) !== token[0]) throw new QueryError("a quote is not closed");
      const word = token.slice(1, -1);
      return { word, value: () => word };
    }
    const column = this.rows.placeOf(token);
    if (column >= 0) {
      const value = (index) => this.rows.cells[index][column];
      return { word: token, value, varies: true, isNumeric: this.rows.isNumeric[column] };
    }
    const [, digits, exponent] = token.match(NUMBER) ?? [];
    if (digits === undefined) return { word: token, value: () => token };
    const number = BigInt(digits.replaceAll(",", "")) * 10n ** BigInt(exponent ?? 0);
    return { word: token, value: () => number, isNumeric: true };
  }
}

