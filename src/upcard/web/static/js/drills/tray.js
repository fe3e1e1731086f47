/** A discard tray, seen from the side. Its walls are as high as the whole shoe. */
import { svg } from "../ui/dom.js";
import { percent } from "../ui/words.js";

const [WIDTH, HEIGHT, WALL] = [130, 200, 5];
// The edges of single cards would blur into grey, so one is drawn for so many units of height.
const EDGE_EVERY = 2.5;

/** @param {number} discards @param {number} shoeSize */
export function discardTray(discards, shoeSize) {
  const share = discards / shoeSize;
  const [top, right] = [HEIGHT * (1 - share), WIDTH - WALL];
  const edges = [];
  for (let y = HEIGHT - EDGE_EVERY; y > top; y -= EDGE_EVERY)
    edges.push(`M${2 * WALL} ${y}H${right - WALL}`);
  const label = `A discard tray, ${percent(share)} full.`;
  return svg(
    "svg.discard-tray",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT + WALL}`, role: "img", "aria-label": label },
    svg("rect.back-wall", { width: WIDTH, height: HEIGHT }),
    svg("rect.discards", { x: 2 * WALL, y: top, width: WIDTH - 4 * WALL, height: HEIGHT - top }),
    svg("path.edges", { d: edges.join("") }),
    svg("path.walls", { d: `M0 0V${HEIGHT + WALL}H${WIDTH}V0H${right}V${HEIGHT}H${WALL}V0Z` }),
  );
}
