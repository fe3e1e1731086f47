"""A script that lists the parts of a table that are off the screen, or lie under something else."""

OUT_OF_SIGHT = """() => {
  const needed = `.prompt, .controls :is(button, input),
    .felt :is(.card:not(.back), .plate, .total)`;
  return [...document.querySelectorAll(needed)].filter(part => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const seen = document.elementFromPoint(left + 6, (top + bottom) / 2);
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !inside || !part.closest(".felt, .controls").contains(seen);
  }).map(part => part.outerHTML.slice(0, 100));
}"""
