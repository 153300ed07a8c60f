"""Compare the comment lexer with tree-sitter on the files under some directories.

A line agrees when both take exactly the same bytes of it, white space aside, for comment.
Each line that differs is printed, and then a table by language. A file that tree-sitter cannot
parse is left out, and `--rest` compares those files with Pygments.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound
from tree_sitter import Node
from tree_sitter_language_pack import get_parser

Span = tuple[int, int]

TARGET = 0.999
LARGEST_FILE = 200_000
GRAMMARS = {
    "C#": "csharp",
    "C++": "cpp",
    "Common Lisp": "commonlisp",
    "Emacs Lisp": "elisp",
    "F#": "fsharp",
    "JSON with Comments": "json",
    "JSX": "javascript",
    "Makefile": "make",
    "Objective-C": "objc",
    "Objective-C++": "objc",
    "Protocol Buffer": "proto",
    "Shell": "bash",
    "Starlark": "python",
    "TeX": "latex",
}
LEXERS = {"Batchfile": "batch", "Protocol Buffer": "protobuf", "Visual Basic .NET": "vb.net"}
# This grammar finds comments inside multi-line strings, so Pygments takes its place.
FAULTY_GRAMMARS = {"zig"}
COMMENT_NODES = {"haddock", "pragma", "pod", "hash_bang_line", "shebang", "shebang_line"}
# These grammars have no node for a docstring, so the lexer's are left out.
PLAIN_DOCSTRINGS = {"clojure", "commonlisp", "elisp", "elixir", "graphql", "julia"}


class UnparsedError(Exception):
    """The oracle cannot vouch for the file."""


def is_docstring(node: Node) -> bool:
    """Whether a Python string is a statement that opens a body or has three quotes."""
    parent = node.parent
    if parent and parent.type == "expression_statement" and parent.child_count == 1:
        node, parent = parent, parent.parent
    if parent is None or parent.type not in {"module", "block"}:
        return False
    first = next(child for child in parent.named_children if child.type != "comment")
    text = (node.text or b"").lstrip(b"rRuU")
    return text.startswith((b'"""', b"'''") if node != first else (b'"', b"'"))


def is_comment(node: Node, grammar: str) -> bool:
    """The LaTeX grammar also calls the text of a `verbatim` environment a comment."""
    if grammar == "python" and node.type == "string":
        return is_docstring(node)
    if node.parent and node.parent.type == "verbatim_environment":
        return False
    return node.is_named and ("comment" in node.type.lower() or node.type in COMMENT_NODES)


def embedded_grammar(node: Node) -> str | None:
    """The grammar for the text of a script or style element, or of Astro's front matter."""
    if node.type == "frontmatter_js_block":
        return "typescript"
    element = node.parent
    if node.type != "raw_text" or element is None:
        return None
    tag = element.children[0].text or b""
    if element.type == "style_element":
        return "scss" if b"lang=" in tag else "css"
    is_data = b"type=" in tag and b"module" not in tag and b"javascript" not in tag
    if element.type != "script_element" or is_data:
        return None
    return "typescript" if b'lang="ts"' in tag else "javascript"


def by_tree_sitter(source: bytes, grammar: str, offset: int = 0) -> Iterator[Span]:
    """The comments that tree-sitter finds."""
    try:
        root = get_parser(cast(Any, grammar)).parse(source).root_node
    except LookupError as error:
        raise UnparsedError from error
    if root.has_error:
        raise UnparsedError
    stack = [root]
    while stack:
        node = stack.pop()
        if is_comment(node, grammar):
            yield offset + node.start_byte, offset + node.end_byte
        elif inner := embedded_grammar(node):
            yield from by_tree_sitter(node.text or b"", inner, offset + node.start_byte)
        else:
            stack.extend(node.children)


def by_pygments(source: bytes, language: str, grammar: str) -> Iterator[Span]:
    """The comments that Pygments finds. It files preprocessor lines under comments too."""
    try:
        lexer = get_lexer_by_name(LEXERS.get(language, grammar))
    except ClassNotFound as error:
        raise UnparsedError from error
    start = 0
    for _, kind, text in lexer.get_tokens_unprocessed(source.decode()):
        end = start + len(text.encode())
        name = str(kind)
        is_doc = name.endswith("String.Doc") and grammar not in PLAIN_DOCSTRINGS
        if is_doc or (name.startswith("Token.Comment") and "Preproc" not in name):
            yield start, end
        start = end
    if start != len(source):
        raise UnparsedError


def oracle(source: bytes, language: str, grammar: str, rest: bool) -> list[Span] | None:
    """The comments to expect, or None for a file that belongs to the other run."""
    if grammar in FAULTY_GRAMMARS:
        return None if rest else list(by_pygments(source, language, grammar))
    try:
        spans = list(by_tree_sitter(source, grammar))
    except UnparsedError:
        if not rest:
            raise
        return list(by_pygments(source, language, grammar))
    return None if rest else spans


def comment_lines(source: bytes, spans: Iterable[Span]) -> list[bytes]:
    """Each line with only its comment bytes left, and without white space."""
    kept = bytearray(source.translate(bytes(10 if byte == 10 else 32 for byte in range(256))))
    for start, end in spans:
        kept[start:end] = source[start:end]
    return [b"".join(line.split()) for line in bytes(kept).split(b"\n")]


def sample(directories: list[Path], limit: int) -> list[Path]:
    """Distinct UTF-8 files, at most `limit` for each extension, in the order of their hashes."""
    files: dict[bytes, Path] = {}
    for path in sorted(path for directory in directories for path in directory.rglob("*")):
        if ".git" not in path.parts and path.is_file() and path.stat().st_size <= LARGEST_FILE:
            content = path.read_bytes()
            if content.decode(errors="ignore").encode() == content:
                files.setdefault(hashlib.sha256(content).digest(), path.resolve())
    by_extension: defaultdict[str, list[Path]] = defaultdict(list)
    for _, path in sorted(files.items()):
        by_extension[path.suffix].append(path)
    return [path for paths in by_extension.values() for path in paths[:limit]]


def lex(paths: list[Path]) -> list[dict[str, Any]]:
    """The lexer's comments for each file in a language that it knows."""
    with tempfile.TemporaryDirectory() as directory:
        listing, output = Path(directory, "paths"), Path(directory, "comments")
        listing.write_text("".join(f"{path}\n" for path in paths), encoding="utf-8")
        subprocess.run(
            ["cargo", "test", "-q", "--lib", "comments::tests::oracle", "--", "--ignored"],
            cwd=Path(__file__).resolve().parent.parent,
            env={**os.environ, "COMMENTS_OF": str(listing), "COMMENTS_TO": str(output)},
            stdout=sys.stderr,
            check=True,
        )
        return [json.loads(line) for line in output.read_bytes().splitlines()]


def compare(record: dict[str, Any], rest: bool) -> Counter[str]:
    """Count one file's comment lines, and print those that differ."""
    source = Path(record["path"]).read_bytes()
    grammar = GRAMMARS.get(record["language"], record["language"].lower())
    ours = [
        (start, end)
        for start, end in record["spans"]
        if grammar not in PLAIN_DOCSTRINGS or source[start] not in b'"@'
    ]
    try:
        spans = oracle(source, record["language"], grammar, rest)
    except UnparsedError:
        return Counter(unparsed=1)
    if spans is None:
        return Counter()
    counts, expected = Counter(files=1), comment_lines(source, spans)
    rows = zip(source.split(b"\n"), comment_lines(source, ours), expected, strict=True)
    for number, (line, found, wanted) in enumerate(rows, start=1):
        counts["lines"] += bool(found or wanted)
        if found != wanted:
            counts["differ"] += 1
            side = "lexer" if len(found) > len(wanted) else "oracle"
            print(f"{record['path']}:{number}: more in {side}: {line.decode().strip()[:100]}")
    return counts


def main() -> int:
    """Exit with 1 when agreement with tree-sitter is under the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", type=Path)
    parser.add_argument("--per-extension", type=int, default=200, metavar="FILES")
    parser.add_argument("--rest", action="store_true", help="the files that tree-sitter rejects")
    arguments = parser.parse_args()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in lex(sample(arguments.directories, arguments.per_extension)):
        counts[record["language"]] += compare(record, arguments.rest)
    total = sum(counts.values(), Counter[str]())
    print(f"\n{'':20}{'files':>9}{'unparsed':>9}{'lines':>9}{'differ':>9}")
    for name, row in [*sorted(item for item in counts.items() if item[1]), ("Total", total)]:
        cells = (f"{row[key]:9}" for key in ("files", "unparsed", "lines", "differ"))
        print(f"{name:20}{''.join(cells)}")
    agreement = 1 - total["differ"] / total["lines"] if total["lines"] else 0
    print(f"\n{agreement:.3%} of comment lines agree")
    return int(agreement < TARGET and not arguments.rest)


if __name__ == "__main__":
    sys.exit(main())
