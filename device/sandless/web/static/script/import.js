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
});
