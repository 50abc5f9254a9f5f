const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("navguide").get("path");
  const options = { documentSelector: [{ scheme: "file" }] };
  client = new LanguageClient("navguide", { command, args: ["lsp"] }, options);
  return client.start();
};

exports.deactivate = () => client?.stop();
