"""Find the text of a function, wherever it was typed."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Callable
from types import CodeType
from typing import Any


def source_of(function: Callable[..., Any]) -> str | None:
    """A `def` without its decorators, or a lambda without the line around it."""
    node = syntax_of(function)
    if node is None:
        return None
    text = ast.get_source_segment(_file_text(function), node, padded=True) or ""
    if isinstance(node, ast.Lambda):
        return ast.unparse(node) if "\n" in text else text
    # Dedenting keeps the comments, but it would alter a string that spans lines.
    strings = (part for part in ast.walk(node) if isinstance(part, ast.Constant))
    dedented = textwrap.dedent(text)
    safe = dedented.startswith("def") and all(s.lineno == s.end_lineno for s in strings)
    return dedented if safe or node.col_offset == 0 else ast.unparse(node)


def syntax_of(function: Callable[..., Any]) -> ast.Lambda | ast.FunctionDef | None:
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    try:
        tree = ast.parse(_file_text(function))
    except SyntaxError:
        return None
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Lambda | ast.FunctionDef) and _compiles_to(node, code)
    ]
    if not found:
        return None
    innermost = found[-1]
    if isinstance(innermost, ast.FunctionDef):
        innermost.decorator_list = []
    return innermost


def _compiles_to(node: ast.Lambda | ast.FunctionDef, code: CodeType) -> bool:
    starts = [node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))]
    if getattr(node, "name", "<lambda>") != code.co_name or min(starts) != code.co_firstlineno:
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    # Several lambdas can share a line, so the code must lie inside this one's body.
    body = node.body
    first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [p for p in code.co_positions() if None not in p and p[2:] != (0, 0)]
    return all(first <= (a, c) and (b, d) <= last for a, b, c, d in spans)


def _file_text(function: Callable[..., Any]) -> str:
    return "".join(linecache.getlines(function.__code__.co_filename, function.__globals__))
