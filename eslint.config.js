import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
    { ignores: ["build/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-nested-ternary": "error" } },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked, compat.configs["flat/recommended"]],
        settings: { lintAllEsApis: true },
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
            "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            // Names come from users' files, so nothing may be parsed as markup.
            "no-restricted-properties": [
                "error",
                { property: "innerHTML" },
                { property: "outerHTML" },
                { property: "insertAdjacentHTML" },
            ],
        },
    },
    // Tests run in Node, and hand functions to the page.
    { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
