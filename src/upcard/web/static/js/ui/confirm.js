/** Asks before a step that cannot be undone. */
import { h } from "./dom.js";
import { guardAgainstRepeat } from "./moves.js";

/**
 * Resolves to whether the person agreed. Cancel has the focus, so a stray Enter does no harm.
 * @param {string} question @param {Child} detail @param {string} yes The label of the button.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, detail, yes) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.panel.confirm",
    { "aria-label": question },
    h("h2", question),
    h("div", detail),
    h(
      "div.row",
      h("button.button", { autofocus: true, onclick: () => dialog.close() }, "Cancel"),
      h("button.button.move.danger", { onclick: () => dialog.close("yes") }, yes),
    ),
  );
  document.body.append(dialog);
  guardAgainstRepeat();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
