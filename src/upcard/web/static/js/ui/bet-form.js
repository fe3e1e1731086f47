/** The form under a felt in which bets are typed. */
import { h } from "./dom.js";
import { guardAgainstRepeat } from "./moves.js";

/**
 * Enter in any of its boxes submits it. The button has the focus, unless a box is `data-first`.
 * @param {string} label @param {() => unknown} submit @param {...Child} fields
 */
export function betForm(label, submit, ...fields) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    guardAgainstRepeat();
    submit();
  }
  /** @param {MouseEvent} click */
  function onclick(click) {
    if (click.detail > 1) click.preventDefault();
  }
  const oninput = (/** @type {{target: Element}} */ { target }) =>
    target.removeAttribute("aria-invalid");
  const button = h("button.button.move.primary", { "data-first": true, onclick }, label);
  return h("form.bet-form", { onsubmit, oninput }, fields, button);
}

/** Marks the box whose bet was refused, ready to be typed over. @param {HTMLInputElement} box */
export function markRefused(box) {
  box.setAttribute("aria-invalid", "true");
  box.focus();
  box.select();
}
