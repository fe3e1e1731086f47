/** The fields for how a person plays, which the simulation and the plan share. */
import { h } from "../ui/dom.js";
import { checkbox, field, input, range, readOut, select, toggle } from "../ui/fields.js";
import { tabControls } from "./tab-forms.js";

/** @param {string} key @param {string} placeholder */
const countInput = (key, placeholder) =>
  input("", { name: `habits.${key}`, placeholder, "data-whole": true });

/** @param {string} key */
const rateInput = (key) => input("", { name: `habits.${key}`, placeholder: "None, or as 2%" });

/**
 * A group that stays folded until it is used. `changed` gives the controls for the request.
 * @param {import("./live.js").Lab} lab
 * @param {HTMLSelectElement} count With no count chosen, the fields that need one are hidden.
 * @param {string[]} [without] The keys of fields that the tab has elsewhere.
 */
export function habitFields(lab, count, without = []) {
  const controls = {
    spots: select(range(1, 3), 1, { name: "habits.spots", inputmode: "numeric" }),
    spots_from: countInput("spots_from", "Always"),
    enter_at: countInput("enter_at", "At once"),
    leave_at: countInput("leave_at", "Never"),
    rounds_lost: countInput("rounds_lost", "5"),
    play_errors: rateInput("play_errors"),
    bet_errors: rateInput("bet_errors"),
    deck_errors: rateInput("deck_errors"),
    mid_shoe_entry: checkbox(true, { name: "habits.mid_shoe_entry" }),
    ace_side_count: checkbox(false, { name: "habits.ace_side_count" }),
  };
  const usual = new Map(Object.values(controls).map((control) => [control, readOut(control)]));
  const set = tabControls(lab, controls);
  const boxes = {
    spots: field("Hands at once", set.spots),
    spots_from: field("More hands from count", set.spots_from),
    enter_at: field("Enter at count", set.enter_at),
    leave_at: field("Leave at count", set.leave_at),
    rounds_lost: field("Rounds to find a shoe", set.rounds_lost),
    play_errors: field("Playing errors", set.play_errors),
    bet_errors: field("Betting errors", set.bet_errors),
    deck_errors: field("Deck errors", set.deck_errors),
    mid_shoe_entry: toggle("Mid-shoe entry", set.mid_shoe_entry),
    ace_side_count: toggle("Ace side count", set.ace_side_count),
  };

  function showWhatApplies() {
    for (const [key, box] of Object.entries(boxes))
      box.hidden = !count.value || without.includes(key);
    boxes.spots.hidden = boxes.play_errors.hidden = false;
    boxes.spots_from.hidden ||= set.spots.value === "1";
  }
  for (const control of [count, set.spots]) control.addEventListener("change", showWhatApplies);
  showWhatApplies();

  /** The controls that apply, and that are not at their usual values. */
  const changed = () =>
    Object.entries(set).filter(
      ([, control]) => !control.closest("label")?.hidden && readOut(control) !== usual.get(control),
    );
  const box = h(
    "details.group",
    { open: changed().length > 0 },
    h("summary", "How you play"),
    h("div.fields", Object.values(boxes)),
  );
  return { box, changed: () => Object.fromEntries(changed()) };
}
