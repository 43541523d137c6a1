/** An element. Children that are strings become text, never markup; empty ones are left out. */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...children.filter(Boolean));
}

/** For the app's own SVG, if there is one. */
export function picture(svg) {
  return svg && Object.assign(make("span", { class: "picture", "aria-hidden": "true" }), { innerHTML: svg });
}
