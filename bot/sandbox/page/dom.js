// Building and updating elements. Text only ever becomes text nodes, so no message can inject HTML.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = value; // the page's policy forbids setting it as an attribute
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

const wantedPictures = new WeakMap();

// The old picture stays until the new one can be painted.
async function replacePicture(old, fresh) {
  wantedPictures.set(old, fresh);
  const loaded = await fresh.decode().then(() => true, () => false); // it fails when already replaced again
  if (loaded && wantedPictures.get(old) === fresh) old.replaceWith(fresh);
}

// Makes `old` look like `fresh` while keeping its elements, and with them focus and the scroll position.
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.nodeName === "IMG") {
    if (old.src !== fresh.src) return replacePicture(old, fresh);
    wantedPictures.delete(old);
  }
  copyAttributes(old, fresh);
  const before = [...old.childNodes];
  const after = [...fresh.childNodes];
  after.forEach((child, place) => (before[place] ? morph(before[place], child) : old.append(child)));
  for (const extra of before.slice(after.length)) extra.remove();
}
