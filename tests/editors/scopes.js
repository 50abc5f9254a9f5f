// Prints each character's innermost scope, for the documents in the JSON list on standard input.
const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const grammars = {
  "text.html.markdown": { scopeName: "text.html.markdown", patterns: [] },
  "markdown.navguide": JSON.parse(fs.readFileSync("guide.tmLanguage.json")),
};
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => grammars[scope],
  getInjections: () => ["markdown.navguide"],
});

registry.loadGrammar("text.html.markdown").then((grammar) => {
  const scopesOf = (text) => {
    let state = textmate.INITIAL;
    return text.split("\n").map((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.flatMap(({ startIndex, endIndex, scopes }) =>
        [...line.slice(startIndex, endIndex)].map(() => scopes.at(-1)),
      );
    });
  };
  console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(scopesOf)));
});
