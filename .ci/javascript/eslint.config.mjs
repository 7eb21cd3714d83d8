// The project's JavaScript runs in browsers, and stands inside the HTML pages that the program writes.
import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.html"], plugins: { html }, languageOptions: { sourceType: "script" } },
  { languageOptions: { globals: globals.browser } },
];
