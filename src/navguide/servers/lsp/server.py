"""Connects the protocol's methods to the features, and keeps the open documents current."""

import asyncio
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from navguide import __version__
from navguide.app.editor import Buffer, guides_above, open_buffer
from navguide.core import disk
from navguide.core.edits import edits_between
from navguide.servers.lsp import actions, guides, structure
from navguide.servers.lsp.client import Client
from navguide.servers.lsp.guides import OpenGuide
from navguide.servers.lsp.positions import Positions

_POLL_SECONDS = 1


class _Protocol(LanguageServerProtocol):
    def handle_message(self, message: Any) -> None:
        super().handle_message(message)
        # pygls 3.0 keeps the future of every notification for good: 1.6 KB a keystroke.
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls misplaces an incremental change after a form feed.
        whole = types.TextDocumentSyncKind.Full
        super().__init__(
            "navguide", __version__, text_document_sync_kind=whole, protocol_cls=_Protocol
        )
        self.client = Client()
        self.was_shut_down = False
        self.buffers: dict[str, Buffer] = {}
        self._disk_reads: dict[str, disk.Disk] = {}
        """For each document that a checker accepts, what its findings rest on."""
        self._published: set[str] = set()
        self._poller: asyncio.Future[None] | None = None

    def positions(self, buffer: Buffer) -> Positions:
        return Positions(buffer.document.text, self.workspace.position_codec)

    def guide(self, uri: str, buffer: Buffer | None = None) -> OpenGuide | None:
        buffer = buffer or self.buffers.get(uri)
        guide = buffer.as_guide() if buffer else None
        return OpenGuide(uri, guide, self.positions(buffer)) if buffer and guide else None

    def refresh(self, uri: str) -> None:
        source = self.workspace.text_documents.get(unquote(uri))  # That is how pygls keys them.
        self._disk_reads.pop(uri, None)
        earlier = self.buffers.pop(uri, None)
        found: list[types.Diagnostic] = []
        guide = None
        if source:
            text, disk_reads = source.source, disk.Disk()
            buffer = earlier.edited(text) if earlier else open_buffer(to_fs_path(uri), text)
            self.buffers[uri] = buffer
            if (findings := buffer.check(disk_reads)) is not None:
                self._disk_reads[uri] = disk_reads
                guide = self.guide(uri)
                positions = guide.positions if guide else self.positions(buffer)
                found = [positions.diagnostic(each.diagnostic) for each in findings]
                found += guides.repeated_paths(guide) if guide else ()
        if found or guide or uri in self._published:
            (self._published.add if source else self._published.discard)(uri)
            version = source.version if source else None
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, version)
            )

    def after_save(self) -> None:
        """Cards refer to cards in other files, which only a save makes known."""
        for uri in [each for each in self._disk_reads if not self.guide(each)]:
            self.refresh(uri)
        self.refresh_outdated()

    def refresh_outdated(self) -> None:
        for uri, disk_reads in list(self._disk_reads.items()):
            if not disk.unchanged(disk_reads.answers):
                self.refresh(uri)

    def edits_for_renames(self, renames: dict[str, str]) -> dict[str, list[types.TextEdit]]:
        """In the open guides, and in those on disk."""
        buffers = dict(self.buffers)
        known = {os.path.realpath(to_fs_path(uri) or "") for uri in buffers}
        for file, buffer in guides_above([*renames]):
            if os.path.realpath(file) not in known:
                known.add(os.path.realpath(file))
                buffers[Path(file).as_uri()] = buffer
        found = filter(None, map(self.guide, buffers, buffers.values()))
        edits = {each.uri: _edits(each, each.buffer.after_renames(renames)) for each in found}
        return {uri: each for uri, each in edits.items() if each}

    def watch_the_disk(self) -> None:
        """Not every client reports changes, and none those outside its folders."""

        async def poll() -> None:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                try:
                    self.refresh_outdated()
                except Exception:  # One bad document must not end the watch for the others.
                    logging.exception("cannot check a document")

        self._poller = asyncio.ensure_future(poll())
        if self.client.watches_files:
            watchers = [types.FileSystemWatcher("**/*")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            registration = types.Registration("navguide-files", method, options)
            self.client_register_capability(types.RegistrationParams([registration]))


def _edits(guide: OpenGuide, new_text: str) -> list[types.TextEdit]:
    return guide.positions.edits(edits_between(guide.buffer.text, new_text))


def build() -> Server:
    server = Server()

    def on(method: str, handle: Callable[[Any], object], options: object = None) -> None:
        server.feature(method, options)(lambda params: handle(params))

    def on_guide(
        method: str, answer: Callable[[OpenGuide, Any], object], options: object = None
    ) -> None:
        def handle(params: Any) -> object:
            guide = server.guide(params.text_document.uri)
            return answer(guide, params) if guide else None

        on(method, handle, options)

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
    )
    async def code_actions(params: types.CodeActionParams) -> object:
        """In a thread, because a fix may ask git, and typing must not wait for it."""
        if (buffer := server.buffers.get(params.text_document.uri)) is None:
            return None
        positions = server.positions(buffer)
        return await asyncio.to_thread(
            actions.code_actions, buffer, positions, params, server.client
        )

    def apply_edit(edit: types.WorkspaceEdit) -> None:
        server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    def symbols(guide: OpenGuide, _: object) -> object:
        return (structure.symbols if server.client.nests_symbols else structure.flat_symbols)(guide)

    def start(_: object) -> None:
        server.client = Client.of(server.client_capabilities)
        server.watch_the_disk()

    def will_rename(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        renames = {_real(each.old_uri): _real(each.new_uri) for each in params.files}
        changes = server.edits_for_renames(renames)
        return types.WorkspaceEdit(changes) if changes else None

    on(types.INITIALIZED, start)
    on(types.SHUTDOWN, lambda _: setattr(server, "was_shut_down", True))
    server.command(actions.APPLY_EDIT)(apply_edit)
    on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: server.refresh_outdated())
    on(types.TEXT_DOCUMENT_DID_SAVE, lambda _: server.after_save())
    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_CLOSE,
    ):
        on(method, lambda params: server.refresh(params.text_document.uri))
    everything = [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    on(
        types.WORKSPACE_WILL_RENAME_FILES,
        will_rename,
        types.FileOperationRegistrationOptions(everything),
    )
    on_guide(
        types.TEXT_DOCUMENT_COMPLETION,
        lambda guide, params: guides.complete(guide, params.position),
        types.CompletionOptions(trigger_characters=["/", " "]),
    )
    on_guide(types.TEXT_DOCUMENT_DOCUMENT_LINK, lambda guide, _: guides.links(guide))
    on_guide(types.TEXT_DOCUMENT_DEFINITION, lambda g, p: guides.definitions(g, p.position))
    on_guide(types.TEXT_DOCUMENT_HOVER, lambda g, p: guides.hover(g, p.position, server.client))
    on_guide(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)
    on_guide(types.TEXT_DOCUMENT_FOLDING_RANGE, lambda guide, _: structure.folds(guide))
    on_guide(
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
        lambda guide, _: structure.semantic_tokens(guide),
        types.SemanticTokensLegend(structure.LEGEND, []),
    )
    on_guide(types.TEXT_DOCUMENT_FORMATTING, lambda g, _: _edits(g, g.buffer.formatted()))
    return server


def _real(uri: str) -> str:
    """Links among the parents are resolved; the thing that is renamed may itself be one."""
    directory, name = os.path.split((to_fs_path(uri) or "").rstrip("/\\"))
    return os.path.join(os.path.realpath(directory), name)
