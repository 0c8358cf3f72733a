// What is wrong with the page's layout, as a list of sentences. `least` is the size of the smallest text that matters.
([least, mayScroll]) => {
  const flaws = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth) flaws.push("it scrolls sideways");
  if (!mayScroll && !document.querySelector(".sheet, .plain") && root.scrollHeight > innerHeight) flaws.push("it scrolls");

  const cover = document.querySelector(".cover[open] > div");
  for (const button of (cover || document).querySelectorAll("button, a.button, summary")) {
    if (!button.checkVisibility() || button.matches(".unseen") || (root.matches(".fixing") && button.matches(".cell"))) continue;
    button.scrollIntoView({ block: "center" });
    const { left, top, width, height } = button.getBoundingClientRect();
    const name = `the button ${JSON.stringify(button.ariaLabel || button.textContent.trim())}`;
    if (Math.min(width, height) < (button.closest("footer, #sound") ? 10 : 22)) flaws.push(`${name} is too small to tap`);
    if (!button.contains(document.elementFromPoint(left + width / 2, top + height / 2))) flaws.push(`${name} is covered`);
  }
  scrollTo(0, 0);

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility({ visibilityProperty: true }) || parent.closest(".track, noscript, select, .unseen, #banners, textarea")) continue;
    if (cover && (!cover.contains(parent) || parent.matches(".back"))) continue;
    const isOnTop = parent.closest("nav.buttons") && getComputedStyle(parent.closest("nav")).position == "sticky";
    if (root.matches(".fixing") && parent.closest(".cell")) continue;
    const style = getComputedStyle(parent);
    const size = parseFloat(style.fontSize);
    const name = JSON.stringify(node.data.trim());
    if (size < least && !parent.closest("small, footer, #sound, em" + (innerWidth < innerHeight ? ", .notice" : ""))) flaws.push(`${name} is ${size}px`);
    if (size < 14 && parent.closest(".card h1") && node.data.length < 30) flaws.push(`the card is ${size}px`);
    if (style.textOverflow === "ellipsis") continue;

    for (const word of node.data.matchAll(/[^\s/-]+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const pieces = [...range.getClientRects()];
      if (pieces.length > 1 && word[0].length < 20 && innerWidth > 18 * parseFloat(getComputedStyle(root).fontSize)) flaws.push(`${word[0]} is broken`);
      for (const { left, right, top, height } of pieces) {
        const ink = { left, right, top: top + height / 2 - size * 0.35, bottom: top + height / 2 + size * 0.35 };
        const list = parent.closest("[role=region][tabindex]"); // it scrolls, so what is past its end is not lost
        if (list && ink.bottom > list.getBoundingClientRect().bottom) continue;
        for (let box = parent; box; box = box.parentElement) {
          const edge = box.getBoundingClientRect();
          const clips = box.matches("button") || getComputedStyle(box).overflow === "hidden";
          const over = Math.max(edge.left - ink.left, ink.right - edge.right, edge.top - ink.top, ink.bottom - edge.bottom);
          if (clips && over > 1.5) flaws.push(`${name} is clipped`);
          if (getComputedStyle(box).position === "fixed") break;
        }
        const meets = (other) =>
          Math.min(ink.right, other.right) - Math.max(ink.left, other.left) > 1 &&
          Math.min(ink.bottom, other.bottom) - Math.max(ink.top, other.top) > 1;
        if (isOnTop) continue;
        lines.filter(meets).forEach((other) => flaws.push(`${name} overlaps ${other.name}`));
        lines.push({ ...ink, name });
      }
    }
  }
  return [...new Set(flaws)];
}
