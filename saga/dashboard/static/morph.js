// Brings a part of the page up to date in place, so that focus, selections, open panels and what
// is being typed all survive.

const keyOf = (node) => node.getAttribute?.("id") ?? node.getAttribute?.("data-key") ?? null;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // An action's form is never edited: it says what it said when the operator began to fill it in.
  if (old.matches("form[method=post]") || old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const keyed = new Map();
  const unkeyed = [];
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  for (const child of [...old.childNodes]) {
    const key = keyOf(child);
    if (key === null) unkeyed.push(child);
    else if (wanted.has(key) && !child.matches(".outdated")) keyed.set(key, child);
    else if (!keepDraft(child)) child.remove();
  }
  // Moving a node would drop its focus, so keyed nodes stay where they are and the rest make way.
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const key = keyOf(child);
    let match = keyed.get(key);
    if (key === null && unkeyed[0] === next && next?.nodeName === child.nodeName) {
      match = unkeyed.shift();
    } else if (match) {
      while (next !== match && next && !keyed.has(keyOf(next))) {
        const passed = next;
        next = next.nextSibling;
        if (unkeyed[0] === passed) unkeyed.shift().remove();
      }
    }
    if (match && match === next) next = next.nextSibling;
    else old.insertBefore(match ?? child, next);
    if (match) morph(match, child);
  }
  for (const child of unkeyed) child.remove();
}

// When a question goes away under someone's hands, their words stay, but can no longer be sent.
function keepDraft(panel) {
  if (!panel.matches(".action")) return false;
  const fields = [...panel.querySelectorAll("textarea")];
  if (!fields.some((field) => field.value)) return false;
  if (!panel.matches(".outdated")) {
    panel.classList.add("outdated");
    panel.id = `outdated-${panel.id}`;
    for (const field of fields) field.readOnly = true;
    for (const control of panel.querySelectorAll("button, select")) control.disabled = true;
    panel.querySelector(".outcome").textContent =
      "The saga has moved on, so this can no longer be sent. Your text is kept for you to copy.";
  }
  return true;
}
