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
  if (old.matches(".outdated")) setOutdated(old, false);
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
    else if (wanted.has(key)) keyed.set(key, child);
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

// When a question goes away under someone's hands, their words stay. They can be sent again only if
// that question comes back, as it does after a result that did not fit.
function keepDraft(panel) {
  const fields = panel.matches(".action") ? [...panel.querySelectorAll("textarea")] : [];
  const isDraft = fields.some((field) => field.value);
  if (isDraft) setOutdated(panel, true);
  return isDraft;
}

function setOutdated(panel, outdated) {
  panel.classList.toggle("outdated", outdated);
  for (const field of panel.querySelectorAll("textarea")) field.readOnly = outdated;
  for (const control of panel.querySelectorAll("button, select")) control.disabled = outdated;
}
