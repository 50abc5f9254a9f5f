const { readFileSync } = require("node:fs");

module.exports = {
  name: "navguide",
  language: require("../../build/Release/navguide.node").language,
  nodeTypeInfo: require("../../src/node-types.json"),
  HIGHLIGHTS_QUERY: readFileSync(require.resolve("../../queries/highlights.scm"), "utf8"),
};
