// Brings the page into step with the HTML that the box has sent.

/** What a node is. A button never turns into another, so a tap does what it said when the finger came down. */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const data = ["press", "do", "game", "key", "name", "value"].map((name) => node.getAttribute("data-" + name));
  return [node.nodeName, node.id, node.classList[0], data].join();
}

/** Changes only what differs, so that a piece can travel, and what is being typed or tapped stays. */
function morph(old, fresh) {
  let olds = Array.from(old.childNodes);
  Array.from(fresh.childNodes).forEach((node) => {
    const wanted = identity(node);
    const isText = node.nodeType !== Node.ELEMENT_NODE;
    const index = (isText ? olds.slice(0, 1) : olds).findIndex((each) => identity(each) === wanted);
    if (index < 0) return void old.insertBefore(node, olds[0] || null);
    olds.slice(0, index).forEach((gone) => gone.remove());
    if (isText) olds[index].nodeValue = node.nodeValue;
    else morphElement(olds[index], node);
    olds = olds.slice(index + 1);
  });
  olds.forEach((gone) => gone.remove());
}

/** Whether a fold is open is the user's to say. A field shows the box's value again only when that changes. */
function morphElement(old, fresh) {
  ["checked", "selected"].forEach((name) => {
    if (old.hasAttribute(name) !== fresh.hasAttribute(name)) old[name] = fresh.hasAttribute(name);
  });
  Array.from(old.attributes).forEach((each) => {
    if (each.name !== "open" && !fresh.hasAttribute(each.name)) old.removeAttribute(each.name);
  });
  Array.from(fresh.attributes).forEach((each) => {
    if (each.name !== "open" && old.getAttribute(each.name) !== each.value) old.setAttribute(each.name, each.value);
  });
  if (old.nodeName !== "OUTPUT") morph(old, fresh);
}

/** Shrinks long names and words until they fit. A word is broken only if half its size is not enough. */
function fit() {
  all(".fit").forEach((box) => {
    box.style.fontSize = box.style.wordBreak = "";
    const full = parseFloat(getComputedStyle(box).fontSize);
    const shrinkTo = (least) => {
      for (let size = full; size >= least; size *= 0.93) {
        box.style.fontSize = size < full ? size + "px" : "";
        if (box.scrollHeight <= box.clientHeight + size / 6 && box.scrollWidth <= box.clientWidth + 1) return true;
      }
      return false;
    };
    if (shrinkTo(Math.min(full * 0.45, 16))) return;
    box.style.wordBreak = "break-word";
    shrinkTo(6);
  });
}
