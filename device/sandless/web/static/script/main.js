// Sets the page going.

guardTaps();
takeKeys();
if (live) followGame();

// Enter chooses a form's first button, and a large screen is most likely the TV.
if (window.matchMedia("(min-width: 44em) and (min-height: 31em)").matches) {
  all("[data-first-on-large]").forEach((each) => each.parentNode.insertBefore(each, each.parentNode.firstChild));
}
