// The project's JavaScript runs in browsers, apart from the tests that drive one from Node.js.
import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.html"], plugins: { html }, languageOptions: { sourceType: "script" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.js"],
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 450],
      "max-lines-per-function": ["error", 50],
      "prefer-const": "error",
    },
  },
];
