/** Numbers and names as people read them. */

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `single-deck` as `Single deck`. @param {string} name */
export const titled = (name) => sentence(name.replaceAll("-", " "));

/** @param {number} count @param {string} thing */
export function counted(count, thing, things = `${thing}s`) {
  return `${number(count, { maximumFractionDigits: 2 })} ${count === 1 ? thing : things}`;
}

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {number} value @param {Intl.NumberFormatOptions} [style] */
export function number(value, style) {
  return value.toLocaleString("en-US", style).replace("-", "−");
}

/** @param {number} digits @param {boolean} sign @returns {Intl.NumberFormatOptions} */
const fixed = (digits, sign) => ({
  minimumFractionDigits: digits,
  maximumFractionDigits: digits,
  signDisplay: sign ? "exceptZero" : "auto",
});

/** @param {number} value */
export const signed = (value, digits = 0) => number(value, fixed(digits, true));

/** @param {number} share */
export function percent(share, digits = 0, sign = false) {
  return number(share, { style: "percent", ...fixed(digits, sign) });
}

/** `$5`, `$7.50`. @param {number} amount */
export function dollars(amount, sign = false) {
  const digits = Math.round(amount * 100) % 100 ? 2 : 0;
  return number(amount, { style: "currency", currency: "USD", ...fixed(digits, sign) });
}

/**
 * Real money, to the cent. It is rounded down, so that all of a bank as shown can be bet.
 * @param {number} amount
 */
export const wholeCents = (amount) => Math.floor(amount * 100 + 1e-6) / 100;

/** `dollars` for a bank, a win or a loss. @param {number} amount */
export const money = (amount, sign = false) => dollars(wholeCents(amount), sign);

/** The class that colours a gain or a loss. @param {number} amount */
export const tone = (amount) => (amount > 0 ? "gain" : amount < 0 ? "loss" : "even");
