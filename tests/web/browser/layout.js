/** Lists the faults in the layout of the page as it stands. `touch`: it is used with a finger. */
window.layoutFaults = (touch) => {
  // In pixels. Every control is wide enough for WCAG 2.2, and a move cannot be undone.
  const LEAST = { width: 24, height: 32, moveHeight: 40 };
  const SLACK = 1.5;
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isSeen);
  const quote = (node) => `"${(node.textContent.trim() || node.outerHTML).slice(0, 50)}"`;

  function isSeen(element) {
    return element.checkVisibility() && !element.closest(".unseen, .skip, .fan, option");
  }

  function* ancestors(element) {
    for (let at = element; at && at !== document.body; at = at.parentElement) yield at;
  }

  function headingsOffTheirColumns() {
    for (const table of all("table:has(thead)")) {
      const heads = [...table.tHead.rows[0].cells].map((cell) => cell.getBoundingClientRect());
      const isOff = (cell) => {
        const [box, head] = [cell.getBoundingClientRect(), heads[cell.cellIndex]];
        const apart = Math.abs(box.left - head.left) + Math.abs(box.right - head.right);
        return apart > SLACK || box.top < head.bottom - SLACK;
      };
      const cell = [...table.querySelectorAll("tbody tr > *")].find(isOff);
      if (cell) faults.push(`${quote(cell)} is not under its heading in ${quote(table)}`);
    }
  }

  /** The part of a line of text that shows. An ellipsis or a vertical scroll bar admits to a cut. */
  function shownPart(node, line) {
    // A line's box is taller than its letters.
    const lead = line.height * 0.2;
    let { left, right } = line;
    let [top, bottom] = [line.top + lead, line.bottom - lead];
    let admitted = false;
    for (const element of ancestors(node.parentElement)) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(element);
      if (overflowX === "visible") continue;
      const box = element.getBoundingClientRect();
      const across = left < box.left - SLACK || right > box.right + SLACK;
      const down = top < box.top - SLACK || bottom > box.bottom + SLACK;
      admitted ||= textOverflow === "ellipsis" || (down && overflowY === "auto");
      if ((across || down) && !admitted) faults.push(`${quote(node)} is cut`);
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    if (left < -SLACK || right > innerWidth + SLACK) faults.push(`${quote(node)} is off the side`);
    return { left, right, top, bottom };
  }

  function linesOfText() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [lines, range] = [[], new Range()];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement;
      // A card's lower corner is meant to lie under the next card, and curved text has no box.
      if (!node.data.trim() || !isSeen(parent) || parent.closest(".card g, textPath")) continue;
      const floats = (element) => ["fixed", "sticky"].includes(getComputedStyle(element).position);
      const layer = [...ancestors(parent)].find(floats);
      // A badge hides whatever lies under its background.
      const badge = parent.closest(".total, .badge, .sign, .plate");
      range.selectNodeContents(node);
      for (const line of range.getClientRects()) {
        const shown = shownPart(node, line);
        const { left, right, top, bottom } = badge?.getBoundingClientRect() ?? shown;
        const hidden = shown.right <= shown.left || shown.bottom <= shown.top;
        if (!hidden) lines.push({ owner: badge ?? node, layer, left, right, top, bottom });
      }
    }
    // So do the cards beside a banner's title.
    for (const card of document.querySelectorAll(".banner .card")) {
      const { left, right } = card.getBoundingClientRect();
      const { top, bottom } = card.closest(".banner").getBoundingClientRect();
      lines.push({ owner: card.parentElement, left, right, top, bottom });
    }
    return lines.sort((a, b) => a.top - b.top);
  }

  function cutOrOverlappingText() {
    const lines = linesOfText();
    for (const [at, a] of lines.entries()) {
      for (let next = at + 1; lines[next]?.top < a.bottom - SLACK; next += 1) {
        const b = lines[next];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK;
        if (across && a.owner !== b.owner && a.layer === b.layer) {
          faults.push(`${quote(a.owner)} and ${quote(b.owner)} overlap`);
        }
      }
    }
  }

  function cutPlaceholders() {
    const pen = document.createElement("canvas").getContext("2d");
    for (const box of all("input:placeholder-shown")) {
      const { fontSize, fontFamily } = getComputedStyle(box, "::placeholder");
      const { paddingLeft, paddingRight } = getComputedStyle(box);
      pen.font = `${fontSize} ${fontFamily}`;
      const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      if (pen.measureText(box.placeholder).width > room + SLACK) {
        faults.push(`"${box.placeholder}" is cut`);
      }
    }
  }

  function codesWiderThanTheirCells() {
    const range = new Range();
    for (const cell of all(".chart td > *")) {
      range.selectNodeContents(cell);
      if (range.getBoundingClientRect().width > cell.getBoundingClientRect().width - 1) {
        faults.push(`${quote(cell)} fills its cell, and runs into the next`);
      }
    }
  }

  function smallTargets() {
    for (const control of all("a[href], button, input, select, summary")) {
      if (control.matches("a") && getComputedStyle(control).display === "inline") continue;
      const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
      const least = control.matches(".move") ? LEAST.moveHeight : LEAST.height;
      if (width < LEAST.width - 0.5 || height < least - 0.5) {
        faults.push(`${quote(control)} is only ${Math.round(width)} x ${Math.round(height)}`);
      }
    }
  }

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  headingsOffTheirColumns();
  cutOrOverlappingText();
  cutPlaceholders();
  codesWiderThanTheirCells();
  if (touch) smallTargets();
  return [...new Set(faults)];
};
