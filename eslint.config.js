import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";
import imports from "./scripts/import-rules.js";

const sourceFolders = ["protocol", "src", "server", "practice", "cli"];

// One entry for each layer, lowest first. A folder imports only from the entries before its own.
const PACKAGE = { root: "", layers: ["protocol", "server practice src", "cli", "tests bench"] };
const SERVER = {
  root: "server/",
  layers: [
    "base",
    "store media",
    "chain",
    "venues",
    "posts",
    "market",
    "wallets billing",
    "accounts",
    "positions",
    "execution",
    "orders",
    "transfers",
    "automation",
    "research",
    "notifications operations",
    "api",
    "cluster",
  ],
};
const BROWSER = { root: "src/", layers: ["ui", "state", "services", "commands", "panes", "pages"] };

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
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(TSAsExpression, TSTypeAssertion) > TSTypeReference[typeName.name='CheckedSwap']",
          message: "Only OrderChecks.approve may make a CheckedSwap.",
        },
      ],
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
        { name: "sonner", message: "Use src/ui/toasts/toast, which keeps sonner out of the first paint." },
      ],
    },
  },
  { files: ["scripts/**", "public/**"], languageOptions: { globals: { process: false, console: false } } },
  {
    files: sourceFolders.map((folder) => `${folder}/**/*.{ts,tsx}`),
    plugins: { imports },
    rules: { "imports/layers": ["error", PACKAGE, SERVER, BROWSER], "imports/no-circle": "error" },
  },
);
