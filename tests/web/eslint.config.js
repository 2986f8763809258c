// For the pages' scripts and their tests. Paths start from the top of the checkout.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/web/**"], languageOptions: { globals: globals.node } },
];
