// Making the preview's elements. A string is always text, and never markup.

export function tag(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/** A picture that fab drew. The server has escaped whatever a user wrote in it. */
export function drawn(markup) {
  const template = tag("template", { innerHTML: markup });
  return template.content.firstElementChild;
}

export const sentence = (text) => text.replace(/^(?!fab )[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
