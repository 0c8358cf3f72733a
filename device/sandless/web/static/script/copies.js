// The folds under each name in Who plays. The box sends what they hold once, or forty names would be heavy.

/** Gives each fold a copy of the template that it names, with its row's name and its own choices. */
function fillFolds(within) {
  all("[data-copy]", within).forEach((fold) => {
    const name = fold.closest("[data-name]").dataset.name;
    fold.appendChild(within.querySelector("#" + fold.dataset.copy).content.cloneNode(true));
    all("[data-do]", fold).forEach((control) => (control.dataset.name = name));
    all("input", fold).forEach((field) => (field.defaultValue = name));
    all("select", fold).forEach((select) => {
      const chosen = fold.getAttribute("data-" + select.dataset.game + "-" + select.dataset.key);
      all("option", select).forEach((option) => (option.defaultSelected = option.value === chosen));
    });
  });
}
