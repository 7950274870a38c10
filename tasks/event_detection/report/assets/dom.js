// Building elements. Texts only ever become text nodes, so no snippet is read as markup.

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const show = (id, ...children) => byId(id).replaceChildren(...children.flat().filter(Boolean));

const chip = (label, onclick) => html("button", { class: "chip", type: "button", dir: "auto", onclick }, label);

/** A text, with the searched words marked. */
function marked(text, words) {
  const searchable = plain(text);
  // Folding can change a text's length, and then no position carries over.
  if (!words.length || searchable.length !== text.length) return [text];
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`);
  let end = 0;
  return searchable.split(pattern).map((piece, index) => {
    const original = text.slice(end, (end += piece.length));
    return index % 2 ? html("mark", {}, original) : original;
  });
}

/** A snippet, with its web addresses as links. */
function linked(text, words) {
  return text
    .split(/(https?:\/\/[\w-]+\.[\w.~:/?#@!$&*+,;=%-]*[\w/#=-](?![\w…]))/)
    .flatMap((piece, index) =>
      index % 2
        ? html("a", { href: piece, target: "_blank", rel: "noopener noreferrer", dir: "ltr" }, piece)
        : marked(piece, words),
    );
}
