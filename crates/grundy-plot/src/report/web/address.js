// What the reader has chosen, kept in the address after its `#`.

/** The choices about one table. Those of all but the main one have a prefix. */
class Address {
  constructor(prefix) {
    this.prefix = prefix;
  }

  /** An empty text if nothing is chosen. */
  get(name) {
    return new URLSearchParams(location.hash.slice(1)).get(this.prefix + name) ?? "";
  }

  /** Replaces these choices. It adds nothing to the history, where each keystroke would be. */
  set(choices) {
    const all = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries(choices)) {
      if (value === "") all.delete(this.prefix + name);
      else all.set(this.prefix + name, value);
    }
    history.replaceState(null, "", `#${all}`);
  }
}

