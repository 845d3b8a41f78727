// ESLint runs from the top of the repository, so paths here start there.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "server/web/client/"] },
  js.configs.recommended,
  { rules: { "eqeqeq": ["error", "smart"], "no-unused-expressions": "error", "prefer-const": "error" } },
  { files: ["server/web/**"], languageOptions: { globals: globals.browser } },
  // The tests hand functions to the browser.
  { files: ["tests/node/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
