// Making elements. Data enters the page only as text or as an attribute, never as markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Appends an element to `parent`, and returns it. */
function add(parent, tag, attributes = {}) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const element = isSvg
    ? document.createElementNS(SVG_NAMESPACE, tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  return parent.appendChild(element);
}

/** The same, for an element that holds `text`. */
function addText(parent, tag, text, attributes = {}) {
  const element = add(parent, tag, attributes);
  element.textContent = text;
  return element;
}

/** The same, for a button that calls `action`. */
function addButton(parent, text, action, attributes = {}) {
  const button = addText(parent, "button", text, { type: "button", ...attributes });
  button.onclick = action;
  return button;
}

/** Shows the text of an SVG file as an image, in which no script can run. */
function addPicture(parent, svg) {
  const title = svg.match(/<title>.*<\/title>/)?.[0] ?? "<title>chart</title>";
  const alt = new DOMParser().parseFromString(title, "text/xml").documentElement.textContent;
  add(parent, "img", { src: "data:image/svg+xml," + encodeURIComponent(svg), alt });
}

/** A number with commas between its thousands. */
function grouped(number) {
  // `toLocaleString` would take seconds for the cells of a large sweep.
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

