import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const message = "Whatever anyone says or types stays text: use a child, textContent or append.";

export default defineConfig({ ignores: ["build", "src/generated"] }, js.configs.recommended, {
  files: ["src/**/*.{ts,tsx}", "tests/**/*.{ts,mjs}"],
  extends: [tseslint.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    // tsc checks names, and knows the browser's and Node's own.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message })),
    ],
    "no-restricted-syntax": ["error", { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message }],
    "@typescript-eslint/no-confusing-void-expression": "off",
    // An import that is left behind would make the bundle need the generated types.
    "@typescript-eslint/no-import-type-side-effects": "error",
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
  },
});
