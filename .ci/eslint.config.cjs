// A TV's browser may be as old as Chrome 53, which has the syntax of 2016 and no modules.
const browser = [
  "clearTimeout", "confirm", "document", "fetch", "getComputedStyle", "history", "location", "navigator", "Node",
  "performance", "setTimeout", "WebSocket", "window",
];
const newerMethods = [
  "after", "append", "at", "before", "entries", "finally", "findLast", "flat", "flatMap", "fromEntries", "matchAll",
  "padEnd", "padStart", "prepend", "replaceAll", "replaceChildren", "replaceWith", "toggleAttribute", "values",
];
const rules = [
  "eqeqeq", "no-const-assign", "no-dupe-keys", "no-eval", "no-fallthrough", "no-implicit-globals", "no-implied-eval",
  "no-redeclare", "no-self-assign", "no-shadow", "no-undef", "no-unreachable", "no-var",
  "prefer-const", "strict", "use-isnan", "valid-typeof",
];

module.exports = [
  {
    languageOptions: {
      ecmaVersion: 2016,
      sourceType: "script",
      globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
    },
    rules: {
      ...Object.fromEntries(rules.map((name) => [name, "error"])),
      "no-unused-vars": ["error", { caughtErrors: "none" }],
      "no-restricted-properties": [
        "error",
        ...newerMethods.map((property) => ({ property, message: "Chrome 53 may not have it." })),
      ],
    },
  },
];
