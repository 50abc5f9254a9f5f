"""Holds one conversation between a real agent and the scripted model, and prints it as JSON.

It runs in a network namespace of its own, in which only loopback exists. Its argument is a JSON
object with the parameters of `converse`.
"""

import json
import socket
import struct
import subprocess
import sys
from pathlib import Path

from tests.live.model import Call, ScriptedModel

SECONDS = 120
MAX_WAITS = 40
SHELL_TOOLS = {
    "claude": lambda command: Call("Bash", {"command": command}),
    "codex": lambda command: Call("exec_command", {"cmd": command}),
    "gemini": lambda command: Call("run_shell_command", {"command": command}),
    "copilot": lambda command: Call("bash", {"command": command, "description": "A step"}),
}
CODEX_SETTINGS = """\
model = "scripted"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = {{ exporter = "none", metrics_exporter = "none", trace_exporter = "none" }}
features = {{ apps = false, plugins = false, remote_plugin = false }}
model_providers.scripted = {{ name = "scripted", base_url = "{url}/v1", wire_api = "responses" }}
projects.{top}.trust_level = "trusted"
"""


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def claude(modules, url, home, top):
    (program,) = modules.glob("@anthropic-ai/claude-code-linux-*/claude")
    variables = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "unused",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
    }
    options = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"]
    return [program, "--print", "Begin.", *options], variables


def codex(modules, url, home, top):
    (program,) = modules.glob("@openai/codex-linux-*/vendor/*/bin/codex")
    save(home / ".codex/config.toml", CODEX_SETTINGS.format(url=url, top=json.dumps(top)))
    return [program, "exec", "Begin."], {}


def gemini(modules, url, home, top):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "tools": {"useRipgrep": False},
    }
    save(home / ".gemini/settings.json", json.dumps(settings))
    variables = {
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_API_KEY": "unused",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    }
    options = ["--model", "gemini-2.5-flash", "--yolo"]
    return [modules / ".bin/gemini", "--prompt", "Begin.", *options], variables


def copilot(modules, url, home, top):
    (program,) = modules.glob("@github/copilot-linux-*/copilot")
    save(home / ".copilot/config.json", json.dumps({"trustedFolders": [top]}))
    variables = {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_MODEL": "scripted",
    }
    options = ["--allow-all-tools", "--no-auto-update", "--disable-builtin-mcps"]
    return [program, "--prompt", "Begin.", *options], variables


SETUPS = {"claude": claude, "codex": codex, "gemini": gemini, "copilot": copilot}
"""Each writes the agent's own settings, and returns its command line and its variables."""


def trust_codex_hooks(program, place, variables):
    """Record each hook's hash as trusted, as a person does in Codex's `/hooks`."""
    with subprocess.Popen(
        ["timeout", str(SECONDS), program, "app-server"],
        cwd=place,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def ask(method, **params):
            server.stdin.write(
                json.dumps({"id": method, "method": method, "params": params}) + "\n"
            )
            server.stdin.flush()
            answers = map(json.loads, server.stdout)
            return next(answer["result"] for answer in answers if answer.get("id") == method)

        ask("initialize", clientInfo={"name": "navguide-tests", "version": "0"})
        (listing,) = ask("hooks/list", cwds=[place])["data"]
    with Path(variables["HOME"], ".codex/config.toml").open("a") as settings:
        for hook in listing["hooks"]:
            key, digest = json.dumps(hook["key"]), json.dumps(hook["currentHash"])
            settings.write(f"hooks.state.{key}.trusted_hash = {digest}\n")


def offers_server(request):
    """Claude only names an MCP server's tools in a message. The others list them as tools."""
    return "find_files" in json.dumps(request)


def converse(agent, modules, top, place, home, path, commands, waits_for_server):
    """The model runs the shell commands, and then ends every turn.

    Claude and Codex do not wait for an MCP server. So with `waits_for_server` the model sleeps
    after its commands, until it is offered navguide's tools.
    """
    commands = [*commands]
    endings = []

    def script(requests):
        if commands:
            return SHELL_TOOLS[agent](commands.pop(0))
        if waits_for_server and not offers_server(requests[-1]) and len(requests) < MAX_WAITS:
            return SHELL_TOOLS[agent](f"sleep 1; echo {len(requests)}")
        endings.append(len(requests))
        return "Done."

    model = ScriptedModel(script)
    command, variables = SETUPS[agent](Path(modules), model.url, Path(home), top)
    variables |= {"HOME": home, "PATH": path, "SHELL": "/bin/bash", "LANG": "C.UTF-8"}
    if agent == "codex":
        trust_codex_hooks(command[0], place, variables)
    done = subprocess.run(
        ["timeout", "--kill-after=5", str(SECONDS), *command],
        cwd=place,
        env=variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    return {
        "status": done.returncode,
        "output": done.stdout + done.stderr,
        "requests": model.requests,
        "attempts_to_stop": len(endings),
    }


def switch_loopback_on():
    """A new namespace has loopback switched off. This is `ip link set lo up`."""
    import fcntl  # Windows lacks it, and still has to import this module.

    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this needs its own namespace"
    set_flags, is_up = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", is_up))


if __name__ == "__main__":
    switch_loopback_on()
    json.dump(converse(**json.loads(sys.argv[1])), sys.stdout)
