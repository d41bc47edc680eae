"""Discord writes a timestamp in the reader's language, so it follows a label, outside any sentence."""

import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from bot.text.language import CATALOGUES
from tools.catalogues import TRANSLATED, translations

ROOT = Path(__file__).parents[2]
TIME = re.compile(r"\{\w*when\}")
LABELLED = re.compile(r"(?<=: )\{\w*when\}$", re.MULTILINE)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_timestamp_follows_a_label_and_ends_its_line(language):
    with (CATALOGUES / f"{language}.po").open("rb") as po:
        messages = [message for message in read_po(po) if message.id]
    texts = [
        text
        for message in messages
        for text in (*(message.id if message.pluralizable else [message.id]), *translations(message))
        if TIME.search(text)
    ]
    assert texts
    assert [text for text in texts if TIME.search(LABELLED.sub("", text))] == []


def test_every_timestamp_goes_into_a_placeholder_that_is_checked_so():
    files = {
        path: ast.parse(path.read_bytes()) for top in ("bot", "cogs") for path in ROOT.glob(f"{top}/**/*.py")
    }
    nodes = [(path, node) for path, tree in files.items() for node in ast.walk(tree)]
    makers = {
        node.name
        for _, node in nodes
        if isinstance(node, ast.FunctionDef) and ast.unparse(node.body[-1]).startswith("return f'<t:")
    }
    assert {"relative_time", "full_time"} <= makers

    def is_timestamp(value):
        called = (one.func for one in ast.walk(value) if isinstance(one, ast.Call))
        return "<t:" in ast.unparse(value) or any(ast.unparse(one) in makers for one in called)

    misnamed = [
        (path.name, keyword.arg)
        for path, node in nodes
        if isinstance(node, ast.Call) and re.search(r"(\bt|\bt\.plural|Refusal)$", ast.unparse(node.func))
        for keyword in node.keywords
        if is_timestamp(keyword.value) and not TIME.fullmatch(f"{{{keyword.arg}}}")
    ]
    assert misnamed == []
