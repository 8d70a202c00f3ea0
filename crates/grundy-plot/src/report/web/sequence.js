// The chart of one game's values. It is drawn here, since a picture for each of many thousand
// games would make the file vast.

const VIEW_BOX = "0 0 770 280";
/** Where the axes end, within the view box. */
const FRAME = { left: 56, right: 750, top: 12, bottom: 236 };
/** The room between the frame and the highest and lowest dots. */
const PADDING = 6;
/** Where text goes: from its axis for a tick, and within the view box for a label. */
const X_TICK_DROP = 17;
const Y_TICK_GAP = 6;
const Y_TICK_DROP = 4;
const X_LABEL_LEVEL = 274;
const Y_LABEL_INDENT = 14;
const TYPE_SIZE = 13;
const MOST_TICK_STEPS = 8;

const DOT_RADIUS = 3;
/** Among more dots than this, they are smaller so that they stay apart. */
const CROWD = 300;
const CROWDED_DOT_RADIUS = 1.5;

/** Those of the charts in `draw/pen.rs`. */
const COLOURS = {
  winning: "#0072b2",
  losing: "#d55e00",
  preperiod: "#e6e6e6",
  firstPeriod: "#f7eea0",
  axes: "#333",
};

/** Round numbers from 0 to at most `last`. */
function ticks(last) {
  const power = 10 ** Math.floor(Math.log10(Math.max(last / MOST_TICK_STEPS, 1)));
  const steps = [1, 2, 5, 10].map((factor) => factor * power);
  const step = steps.find((candidate) => last / candidate <= MOST_TICK_STEPS);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

/** A chart that is to show `values`, the values of the heaps 0, 1, 2, … */
class SequenceChart {
  constructor(parent, values) {
    this.values = values;
    this.lastHeap = Math.max(values.length - 1, 1);
    this.largest = Math.max(...values, 1);
    this.svg = add(parent, "svg", { viewBox: VIEW_BOX, role: "img", "font-size": TYPE_SIZE });
  }

  /** A heap lies in the middle of its cell. One past the end is put on the frame. */
  x(heap) {
    const cells = Math.min(heap, this.lastHeap + 0.5) + 0.5;
    return FRAME.left + ((FRAME.right - FRAME.left) * cells) / (this.lastHeap + 1);
  }

  y(value) {
    const height = FRAME.bottom - FRAME.top - 2 * PADDING;
    return FRAME.bottom - PADDING - (height * value) / this.largest;
  }

  /** Shades the heaps from `start` to just before `end`. */
  addBand(start, end, fill) {
    const x = this.x(start - 0.5);
    const width = this.x(end - 0.5) - x;
    add(this.svg, "rect", { x, y: FRAME.top, width, height: FRAME.bottom - FRAME.top, fill });
  }

  addAxes() {
    const { left, right, top, bottom } = FRAME;
    const outline = `M${left} ${top}V${bottom}H${right}`;
    add(this.svg, "path", { d: outline, fill: "none", stroke: COLOURS.axes });
    for (const heap of ticks(this.lastHeap)) {
      this.addLabel(grouped(heap), { x: this.x(heap), y: bottom + X_TICK_DROP });
    }
    for (const value of ticks(this.largest)) {
      const place = { x: left - Y_TICK_GAP, y: this.y(value) + Y_TICK_DROP };
      this.addLabel(grouped(value), place, "end");
    }
    this.addLabel("heap n", { x: (left + right) / 2, y: X_LABEL_LEVEL });
    const upright = `translate(${Y_LABEL_INDENT} ${(top + bottom) / 2}) rotate(-90)`;
    this.addLabel("value", { transform: upright });
  }

  addLabel(text, place, anchor = "middle") {
    addText(this.svg, "text", text, { ...place, "text-anchor": anchor });
  }

  addDots() {
    const r = this.values.length > CROWD ? CROWDED_DOT_RADIUS : DOT_RADIUS;
    for (const [heap, value] of this.values.entries()) {
      const fill = value === 0 ? COLOURS.losing : COLOURS.winning;
      add(this.svg, "circle", { cx: this.x(heap), cy: this.y(value), r, fill });
    }
  }
}

/** Appends the chart of `values` and its caption. `period` is null if there is none. */
function addSequence(parent, values, preperiod, period) {
  const chart = new SequenceChart(parent, values);
  let caption = `Heaps 0 to ${grouped(values.length - 1)}; losing heaps are orange.`;
  if (period !== null) {
    chart.addBand(0, preperiod, COLOURS.preperiod);
    chart.addBand(preperiod, preperiod + period, COLOURS.firstPeriod);
    caption += " Grey is the preperiod, yellow the first period.";
  }
  chart.addAxes();
  chart.addDots();
  addText(parent, "p", caption, { class: "aside" });
}

