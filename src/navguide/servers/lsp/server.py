"""Connects the protocol's methods to the features, and keeps the open documents current."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from navguide import __version__
from navguide.code.languages import can_outline
from navguide.core import disk
from navguide.core.errors import NavguideError
from navguide.core.faults import CannotRun
from navguide.guide.load import read_from_disk
from navguide.guide.syntax.line_cache import LineCache
from navguide.guide.syntax.parse import parse_with
from navguide.repo.locate import GUIDE_NAME, Location, Request, locate
from navguide.servers.lsp import actions, completion, navigation, structure
from navguide.servers.lsp.client import Client
from navguide.servers.lsp.document import OpenGuide, holds_guide, root_of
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
        self.guides: dict[str, OpenGuide] = {}
        self._disk_reads: dict[str, disk.Disk] = {}
        """For each document with diagnostics of ours, what they rest on."""
        self._poller: asyncio.Future[None] | None = None

    def refresh(self, uri: str) -> None:
        source = self.workspace.text_documents.get(unquote(uri))  # That is how pygls keys them.
        was_ours = self._disk_reads.pop(uri, None) is not None
        earlier = self.guides.pop(uri, None)
        disk_reads = disk.Disk()
        found = None
        if source and (guide := self.read_guide(uri, source.source, disk_reads, earlier)):
            self.guides[uri] = guide
            found = guide.diagnostics(disk_reads)
        elif source and "llmnav/" in source.source.lower():
            found = self._card_diagnostics(uri, source.source)
        if found is not None:
            self._disk_reads[uri] = disk_reads
        if found is not None or was_ours:
            version = source.version if source else None
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found or [], version)
            )

    def _card_diagnostics(self, uri: str, text: str) -> list[types.Diagnostic] | None:
        from navguide.app.card_editing import faults_in_buffer

        path = to_fs_path(uri)
        if not path or _is_markdown(path) or not can_outline():
            return None
        try:
            faults = faults_in_buffer(path, text)
        except NavguideError as error:
            faults = [CannotRun(None, str(error))]
        return list(map(Positions(text, self.workspace.position_codec).diagnostic, faults))

    def after_save(self) -> None:
        """Cards refer to cards in other files, which only a save makes known."""
        for uri in self._disk_reads.keys() - self.guides.keys():
            self.refresh(uri)
        self.refresh_outdated()

    def refresh_outdated(self) -> None:
        for uri, disk_reads in list(self._disk_reads.items()):
            if not disk.unchanged(disk_reads.answers):
                self.refresh(uri)

    def read_guide(
        self, uri: str, text: str, disk_reads: disk.Disk, earlier: OpenGuide | None = None
    ) -> OpenGuide | None:
        path = to_fs_path(uri)
        root, expected = root_of(path, disk_reads) if path else (None, False)
        if not (_is_markdown(path or ".md") or expected) or not holds_guide(
            text, expected=expected
        ):
            return None
        reader = earlier.reader if earlier else LineCache()
        reader.forget_unused()
        positions = Positions(text, self.workspace.position_codec)
        parsed = parse_with(reader.read, text, earlier.guide if earlier else None)
        return OpenGuide(uri, text, *parsed, positions, reader, root)

    def guides_above(self, paths: list[str]) -> Iterator[OpenGuide]:
        """The open guides, and those on disk that may list one of these paths."""
        yield from list(self.guides.values())
        known = {
            os.path.realpath(each.path) for each in list(self.workspace.text_documents.values())
        }
        for directory in {str(parent) for path in paths for parent in Path(path).parents}:
            request = Request(start=directory)
            with suppress(NavguideError):
                for location in (locate(request), Location(f"{directory}/{GUIDE_NAME}", directory)):
                    file = os.path.abspath(location.guide)
                    if os.path.realpath(file) not in known:
                        known.add(os.path.realpath(file))
                        text = read_from_disk(location, request).text
                        if guide := self.read_guide(Path(file).as_uri(), text, request.disk_reads):
                            yield guide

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


def _is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown", ".mdx", ".mdc"))


def build() -> Server:
    server = Server()

    def on(method: str, handle: Callable[[Any], object], options: object = None) -> None:
        server.feature(method, options)(lambda params: handle(params))

    def on_guide(
        method: str, answer: Callable[[OpenGuide, Any], object], options: object = None
    ) -> None:
        def handle(params: Any) -> object:
            guide = server.guides.get(params.text_document.uri)
            return answer(guide, params) if guide else None

        on(method, handle, options)

    def on_guide_in_thread(
        method: str, answer: Callable[[OpenGuide, Any], object], options: object = None
    ) -> None:
        """For work that may ask git, so that typing never waits for it."""

        async def handle(params: Any) -> object:
            guide = server.guides.get(params.text_document.uri)
            return await asyncio.to_thread(answer, guide, params) if guide else None

        server.feature(method, options)(handle)

    def apply_edit(edit: types.WorkspaceEdit) -> None:
        server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    def symbols(guide: OpenGuide, _: object) -> object:
        return (structure.symbols if server.client.nests_symbols else structure.flat_symbols)(guide)

    def start(_: object) -> None:
        server.client = Client.of(server.client_capabilities)
        server.watch_the_disk()

    def will_rename(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        renames = {_real(each.old_uri): _real(each.new_uri) for each in params.files}
        edits = {g.uri: actions.after_renames(g, renames) for g in server.guides_above([*renames])}
        changes = {uri: found for uri, found in edits.items() if found}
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
        lambda guide, params: completion.complete(guide, params.position),
        types.CompletionOptions(trigger_characters=["/", " "]),
    )
    on_guide(types.TEXT_DOCUMENT_DOCUMENT_LINK, lambda guide, _: navigation.links(guide))
    on_guide(types.TEXT_DOCUMENT_DEFINITION, lambda g, p: navigation.definitions(g, p.position))
    on_guide(types.TEXT_DOCUMENT_HOVER, lambda g, p: navigation.hover(g, p.position, server.client))
    on_guide(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)
    on_guide(types.TEXT_DOCUMENT_FOLDING_RANGE, lambda guide, _: structure.folds(guide))
    on_guide(
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
        lambda guide, _: structure.semantic_tokens(guide),
        types.SemanticTokensLegend(structure.LEGEND, []),
    )
    on_guide_in_thread(
        types.TEXT_DOCUMENT_CODE_ACTION,
        lambda guide, params: actions.code_actions(guide, params, server.client),
        types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    )
    on_guide_in_thread(types.TEXT_DOCUMENT_FORMATTING, lambda guide, _: actions.formatting(guide))
    return server


def _real(uri: str) -> str:
    """Links among the parents are resolved; the thing that is renamed may itself be one."""
    directory, name = os.path.split((to_fs_path(uri) or "").rstrip("/\\"))
    return os.path.join(os.path.realpath(directory), name)
