// The chart of one game's values. It is drawn here, since a picture for each of many thousand
// games would make the file vast.

/** It is drawn as wide as its room, within these bounds, so that its type keeps its size. */
const NARROWEST = 260;
const WIDEST = 770;
const HEIGHT = 280;
/** The room around the axes. */
const MARGINS = { left: 52, right: 24, top: 12, bottom: 44 };
/** The room between the frame and the highest and lowest dots. */
const PADDING = 6;
/** Where text goes: from its axis for a tick, and from the edge for a label. */
const X_TICK_DROP = 17;
const Y_TICK_GAP = 6;
const Y_TICK_DROP = 4;
const X_LABEL_RISE = 6;
const Y_LABEL_INDENT = 12;
const TYPE_SIZE = 13;
const DIGIT_WIDTH = 9;
const MOST_TICK_STEPS = 8;
/** A narrower band would not show. */
const THINNEST_BAND = 3;

const DOT_RADIUS = 3;
/** With less room than this for each, dots are smaller so that they stay apart. */
const CROWDED_PITCH = 2.5;
const CROWDED_DOT_RADIUS = 1.2;

/** Those of the charts in `palette.rs`. */
const COLOURS = {
  winning: "#12436d",
  losing: "#d55e00",
  preperiod: "#ececec",
  firstPeriod: "#f2dc7c",
  axes: "#333",
};

/** Round numbers from `first` to `last`, with at most `mostSteps` between them. */
function ticks(first, last, mostSteps) {
  const power = 10 ** Math.floor(Math.log10(Math.max((last - first) / mostSteps, 1)));
  const steps = [1, 2, 5, 10].map((factor) => factor * power);
  const step = steps.find((candidate) => (last - first) / candidate <= mostSteps);
  const start = Math.ceil(first / step);
  return Array.from({ length: Math.floor(last / step) - start + 1 }, (_, place) => (start + place) * step);
}

/** A chart that is to show a stretch: the `values` of the heaps from `first` on. */
class SequenceChart {
  constructor(parent, { first, values }, label) {
    const width = Math.min(Math.max(parent.clientWidth, NARROWEST), WIDEST);
    this.first = first;
    this.last = first + Math.max(values.length - 1, 1);
    this.values = values;
    this.largest = Math.max(...values, 1);
    this.frame = { ...MARGINS, right: width - MARGINS.right, bottom: HEIGHT - MARGINS.bottom };
    this.pitch = (this.frame.right - this.frame.left) / (this.last - first + 1);
    this.svg = add(parent, "svg", {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      "font-size": TYPE_SIZE,
    });
  }

  /** A heap lies in the middle of its cell. One beyond the stretch is put on the frame. */
  x(heap) {
    const within = Math.min(Math.max(heap, this.first - 0.5), this.last + 0.5);
    return this.frame.left + this.pitch * (within - this.first + 0.5);
  }

  y(value) {
    const height = this.frame.bottom - this.frame.top - 2 * PADDING;
    return this.frame.bottom - PADDING - (height * value) / this.largest;
  }

  /** Shades the heaps from `start` to just before `end`, if the stretch has any of them. */
  addBand(start, end, fill) {
    const { top, bottom } = this.frame;
    const x = this.x(start - 0.5);
    const width = this.x(end - 0.5) - x;
    if (width <= 0) return;
    add(this.svg, "rect", { x, y: top, width: Math.max(width, THINNEST_BAND), height: bottom - top, fill });
  }

  /** `spell` gives the label of a value. */
  addAxes(name, spell) {
    const { left, right, top, bottom } = this.frame;
    const outline = `M${left} ${top}V${bottom}H${right}`;
    add(this.svg, "path", { d: outline, fill: "none", stroke: COLOURS.axes });
    const room = (right - left) / (DIGIT_WIDTH * (grouped(this.last).length + 1));
    for (const heap of ticks(this.first, this.last, Math.min(room, MOST_TICK_STEPS))) {
      this.addLabel(grouped(heap), { x: this.x(heap), y: bottom + X_TICK_DROP });
    }
    for (const value of ticks(0, this.largest, MOST_TICK_STEPS)) {
      const place = { x: left - Y_TICK_GAP, y: this.y(value) + Y_TICK_DROP };
      this.addLabel(spell(value), place, "end");
    }
    this.addLabel("heap n", { x: (left + right) / 2, y: HEIGHT - X_LABEL_RISE });
    const upright = `translate(${Y_LABEL_INDENT} ${(top + bottom) / 2}) rotate(-90)`;
    this.addLabel(name, { transform: upright });
  }

  addLabel(text, place, anchor = "middle") {
    addText(this.svg, "text", text, { ...place, "text-anchor": anchor });
  }

  addDots() {
    const r = this.pitch < CROWDED_PITCH ? CROWDED_DOT_RADIUS : DOT_RADIUS;
    for (const [place, value] of this.values.entries()) {
      const fill = value === 0 ? COLOURS.losing : COLOURS.winning;
      add(this.svg, "circle", { cx: this.x(this.first + place), cy: this.y(value), r, fill });
    }
  }
}

