// Building the page. Text only ever becomes a text node, so none of it can be taken for markup.

import { sentence } from "./words.js";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, { vars = {}, ...attributes }, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), guarded(value));
    else if (name === "marks") element.classList.add(...Object.keys(value).filter((k) => value[k]));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/**
 * An element such as `h("button.primary", { onclick }, "Deal")`. Among its attributes, `vars` has
 * CSS variables and `marks` has classes that apply if they are true.
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, classes, attributes, children);
}

/** Replaces a container's children. The focus stays on the control with the same `data-key`. */
export function fill(container, ...children) {
  const key = container.contains(document.activeElement) && document.activeElement.dataset.key;
  container.replaceChildren(...present(children));
  if (!key) return;
  container.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Gives the focus to the first match of `selector`, unless the player has put it elsewhere. */
export function offerFocus(container, selector) {
  if (document.activeElement !== document.body) return;
  container.querySelector(selector)?.focus({ preventScroll: true });
}

export function moveFocusByArrows(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const group = event.target.closest("[role=group]");
  if (!step || !group || event.altKey) return;
  const buttons = [...group.querySelectorAll("button:enabled")];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  event.preventDefault();
}

/** Calls `actions[key]` for a key that is pressed outside any field. */
export function onKeys(actions, signal) {
  const listener = (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
    if (isTaken || event.target.matches("input, select") || !actions[event.key]) return;
    event.preventDefault();
    return actions[event.key]();
  };
  addEventListener("keydown", guarded(listener), { signal });
}

export function button(label, onclick, { kind, ...attributes } = {}) {
  const selector = kind ? `button.${kind}` : "button";
  return h(selector, { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/** A labelled list. Each of `options` is a value and its text. */
export function select(label, options, chosen, onchange) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: String(value) === String(chosen) }, text),
  );
  const attributes = { "data-key": label, onchange: (event) => onchange(event.target.value) };
  return h("label.field", {}, h("span", {}, label), h("select", attributes, items));
}

export function panel(title, ...children) {
  return h("section.panel", { "aria-label": title }, h("h2", {}, title), children);
}

/** Shows an error above the screen, or with `null` takes it away. */
export function report(error) {
  const close = button("Dismiss", () => report(null));
  fill(document.querySelector("#alert"), error && [h("p", {}, sentence(error.message)), close]);
}

/** `action`, but with its errors shown to the player. Work that was abandoned is no error. */
export function guarded(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (error.name !== "AbortError") report(error);
    }
  };
}
