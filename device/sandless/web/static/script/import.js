// The pages for decks.

// A list's preview is read again as soon as one of its controls changes, in place of this page in the history.

all("form[data-rereads]").forEach((form) => {
  all("[data-reread]", form).forEach((button) => button.remove());
  form.addEventListener("change", (event) => {
    if (!event.target.matches("select, [type=checkbox]")) return;
    const fields = all("input, select", form).filter((field) => field.type !== "checkbox" || field.checked);
    const query = fields.map((field) => field.name + "=" + encodeURIComponent(field.value)).join("&");
    say("Reading it again…");
    const text = form.elements.text;
    if (text && text.value !== text.defaultValue) return form.submit(); // mended text is too long for an address
    location.replace("/decks?" + query + "#" + event.target.id); // which keeps the control in view, with the focus
  });
  if (form.elements.text) document.querySelector(".sheet-top a").dataset.confirm = "Leave without saving this list?";
  all("#outcome", form).forEach((outcome) => {
    const save = form.elements.save;
    const replacing = save.textContent;
    form.elements.name.addEventListener("input", (event) => {
      outcome.hidden = event.target.value !== form.elements.asked.value; // it was said of that name only
      save.textContent = outcome.hidden ? "Save the deck" : replacing;
    });
  });
});

// The editor asks before it is left with changes. Back asks for itself, since an iPhone has no `beforeunload`.
all("form[data-unsaved]").forEach((form) => {
  const mark = (value) => (form.dataset.unsaved = value);
  form.addEventListener("input", (event) => event.target.name === "find" || mark("yes"));
  document.addEventListener("submit", (event) => event.defaultPrevented || mark(""));
  window.addEventListener("beforeunload", (event) => {
    if (!form.dataset.unsaved) return;
    event.preventDefault();
    event.returnValue = true; // for older browsers
  });
  document.querySelector(".sheet-top a").addEventListener("click", (event) => {
    if (event.defaultPrevented || !form.dataset.unsaved) return;
    if (confirm("Leave without saving your changes?")) mark("");
    else event.preventDefault();
  });
});
