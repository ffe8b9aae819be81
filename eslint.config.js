import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const mayImport = {
  protocol: [],
  src: ["protocol"],
  server: ["protocol"],
  practice: ["protocol"],
  cli: ["protocol", "server", "practice"],
};
const sourceFolders = Object.keys(mayImport);

function importDirection(folder) {
  const forbidden = [...sourceFolders, "tests", "bench"].filter(
    (other) => other !== folder && !mayImport[folder].includes(other),
  );
  const leadsThere = `^(\\.\\.\\u002F)+(${forbidden.join("|")})(\\u002F|$)`;
  const message = `${folder}/ may import only ${[folder, ...mayImport[folder]].join(", ")}.`;
  return {
    files: [`${folder}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: leadsThere, message }] }],
      "no-restricted-syntax": ["error", { selector: `ImportExpression[source.value=/${leadsThere}/]`, message }],
    },
  };
}

export default defineConfig(
  { ignores: ["dist", ".cache", "test-results", "playwright-report"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: sourceFolders.map((folder) => `${folder}/**/*.{ts,tsx}`),
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": "off",
      // It takes the two declarations of ws's WebSocket, for import and for require, to be different classes.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    files: ["src/**"],
    ignores: ["src/ui/toasts/toast.ts", "src/ui/toasts/toast-replacing.ts", "src/ui/toasts/Toasts.tsx"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { name: "sonner", message: "Use src/ui/toast, which keeps sonner out of the first paint." },
      ],
    },
  },
  { files: ["scripts/**", "public/**"], languageOptions: { globals: { process: false, console: false } } },
  sourceFolders.map(importDirection),
);
