// .ci/js runs eslint, and tells node where these packages are.
const js = require("@eslint/js");
const globals = require("globals");

/** @param {string[]} names */
const readOnly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

module.exports = [
  js.configs.recommended,
  { files: ["**/*.mjs", "**/*.cjs"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: readOnly("print", "console", "performance", "morphic") },
  },
  { files: ["trace/explorer/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/js/scripts/*.js"],
    ignores: ["**/prelude.js"],
    languageOptions: { globals: readOnly("test", "same", "throws") },
    // The tests do these things on purpose.
    rules: {
      "no-loss-of-precision": "off",
      "no-new-native-nonconstructor": "off",
      "no-sparse-arrays": "off",
      "no-unused-vars": "off",
    },
  },
];
