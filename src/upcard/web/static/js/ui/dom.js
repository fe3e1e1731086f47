/** Builds elements. Text only ever goes in as text nodes, so a name cannot become markup. */

/**
 * @template {string} Spec
 * @param {Spec} spec A tag and its classes, as in `button.primary`.
 * @param {...(Props | Child)} parts Attributes, `on…` listeners and `style`; then the children.
 * @returns {ElementOf<Spec>}
 */
export function h(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  return /** @type {ElementOf<Spec>} */ (fill(document.createElement(tag), classes, parts));
}

/** As `h`, for SVG. @param {string} spec @param {...(Props | Child)} parts */
export function svg(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element @param {string[]} classes @param {(Props | Child)[]} parts
 */
function fill(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts) {
    if (part?.constructor !== Object) element.append(...nodes(/** @type {Child} */ (part)));
    else for (const [name, value] of Object.entries(part)) set(element, name, value);
  }
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {Props[string]} value */
function set(element, name, value) {
  if (value === null || value === undefined) return;
  if (typeof value === "function") {
    element.addEventListener(name.slice(2), value);
  } else if (typeof value === "object") {
    for (const [key, each] of Object.entries(value)) element.style.setProperty(key, `${each}`);
  } else if (name === "class") {
    if (value) element.classList.add(`${value}`);
  } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
    element.setAttribute(name, `${value}`);
  } else {
    element.toggleAttribute(name, value);
  }
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : `${child}`];
}

/**
 * Replaces a container's children. If the focus was among them it goes to the new element with the
 * same `data-key`, or else to the one marked `data-first`, or else waits on the container.
 * @param {HTMLElement} container @param {...Child} children
 */
export function render(container, ...children) {
  const focused = document.activeElement;
  const held = focused instanceof HTMLElement && container.contains(focused);
  container.replaceChildren(...nodes(children));
  if (!held) return;
  const key = CSS.escape(focused.dataset.key ?? "");
  const same = container.querySelector(`[data-key="${key}"]:not(:disabled)`);
  focusOn(same ?? container.querySelector("[data-first]") ?? container);
}

/**
 * As `render`, but what is unchanged stays in place, which saves laying it out and painting it again.
 * What stays keeps its old listeners, so they must depend on nothing but its markup.
 * @param {HTMLElement} container @param {...Child} children
 */
export function update(container, ...children) {
  const [old, fresh] = [[...container.childNodes], nodes(children)];
  if (old.length !== fresh.length) return render(container, fresh);
  for (const [at, was] of old.entries()) {
    const now = fresh[at];
    if (typeof now !== "string" && was.isEqualNode(now)) continue;
    if (was instanceof HTMLElement && now instanceof HTMLElement && isSameBox(was, now)) {
      update(was, [...now.childNodes]);
    } else was.replaceWith(now);
  }
}

/** Whether they differ only in what they hold. @param {HTMLElement} was @param {HTMLElement} now */
function isSameBox(was, now) {
  // What the reader has opened or folded stays so.
  if (was instanceof HTMLDetailsElement) now.toggleAttribute("open", was.open);
  // A grid holds on to its cells, to lay them out again at another width.
  return !was.matches(".scroll") && was.cloneNode().isEqualNode(now.cloneNode());
}

/** @param {Element | null} element */
export function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** A titled box. @param {string} title @param {...Child} children */
export function panel(title, ...children) {
  return h("section.panel", { "aria-label": title }, h("h2", title), children);
}

/** Terms and their values, side by side. @param {[string, Child][]} pairs */
export function figures(pairs) {
  return h(
    "dl.figures",
    pairs.map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );
}

// A longer cell may wrap.
const PHRASE_LETTERS = 20;

/**
 * A table whose first column heads its rows. Columns that do not fit go on in a table below, since
 * a figure that is cut off at the edge reads as another figure.
 * @param {string} label @param {Child[]} columns @param {Child[][]} rows
 * @param {boolean[]} [numeric] Which columns hold numbers. Default: all but the first.
 */
export function grid(label, columns, rows, numeric) {
  const lines = [columns, ...rows].map((line, row) =>
    line.map((content, at) => {
      const cell = row && at ? h("td", content) : h("th", { scope: row ? "row" : "col" }, content);
      if (numeric?.[at] ?? at > 0) cell.classList.add("number");
      else if (cell.textContent.length > PHRASE_LETTERS) cell.classList.add("phrase");
      return cell;
    }),
  );
  /** @param {number} from @param {number} [to] */
  function table(from, to) {
    const [head, ...body] = lines.map((cells) =>
      h("tr", from > 1 ? cells[0].cloneNode(true) : cells[0], cells.slice(from, to)),
    );
    return h("table.grid", h("thead", head), h("tbody", body));
  }
  const box = h("div.scroll", { tabindex: 0, role: "group", "aria-label": label }, table(1));
  let fitted = 0;
  function fit() {
    if (!box.clientWidth || box.clientWidth === fitted) return;
    fitted = box.clientWidth;
    if (box.childElementCount > 1) box.replaceChildren(table(1));
    if (box.scrollWidth <= fitted) return;
    const widths = lines[0].map((cell) => cell.getBoundingClientRect().width);
    const starts = [1];
    for (let at = 1, used = widths[0]; at < widths.length; used += widths[at++]) {
      if (at === 1 || used + widths[at] <= fitted) continue;
      starts.push(at);
      used = widths[0];
    }
    box.replaceChildren(...starts.map((from, block) => table(from, starts[block + 1])));
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
  return box;
}
