import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["test/**", "types/**", "wasm/*.js", "wasm/npm/**", "wasm/test/**"],
    languageOptions: { globals: globals.node },
  },
];
