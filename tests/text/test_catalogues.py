"""After changing an English string, run `make strings` and translate what it reports."""

import ast
import gettext
import re
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from bot.text.language import CATALOGUES, translator
from tools.catalogues import TRANSLATED, extract, translations, update

ROOT = Path(__file__).parents[2]
PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
MARKDOWN = re.compile(r"\*\*|__|~~|\|\||[*`\n]|^(?:[-#>]+|(?:\d+|\{\w+\})\.) ")
COMMAND = re.compile(r"(?<![\w}])/[^\W\d]+")
PROSE = re.compile(r"\b[A-Z][a-z]{2,}\b|\b[a-z]{2,} [a-z]{2,}\b")
SAME_EVERYWHERE = re.compile(r"\b(Adut|Raub|Refa|Muss|Rikiki)\b|`.+`|^DejaVu.*|^Sample $")

ON_SCREEN = (
    "bot/screens/**/*.py",
    *(f"cogs/*/{part}.py" for part in ("cog", "*_cog", "screens", "screens/*")),
    *(f"bot/games/*/{part}.py" for part in ("panel", "results", "lesson")),
)

every_language = pytest.mark.parametrize("language", TRANSLATED)
source = cache(extract)


@cache
def catalogue(language):
    with (CATALOGUES / f"{language}.po").open("rb") as po:
        return read_po(po, abort_invalid=True)


def entries(messages):
    return {(message.context, message.id) for message in messages if message.id}


def pairs(language):
    """English and translation. A plural's forms all answer to the English plural."""
    return [
        (message.id[1] if message.pluralizable else message.id, form)
        for message in catalogue(language)
        if message.id
        for form in translations(message)
        if form
    ]


def test_every_language_has_a_catalogue_and_every_catalogue_a_language():
    assert {path.stem for path in CATALOGUES.glob("*.po")} == set(TRANSLATED)


@every_language
def test_every_string_is_translated(language):
    done = entries(
        message for message in catalogue(language) if all(translations(message)) and not message.fuzzy
    )
    assert entries(source()) - done == set()


@every_language
def test_no_entry_is_stale(language):
    assert entries(catalogue(language)) - entries(source()) == set()
    assert not catalogue(language).obsolete


@every_language
@pytest.mark.parametrize(
    "kept", [PLACEHOLDER, MARKDOWN, COMMAND], ids=["placeholders", "markdown", "commands"]
)
def test_a_translation_keeps_what_is_not_language(language, kept):
    differing = [
        pair for pair in pairs(language) if Counter(kept.findall(pair[0])) != Counter(kept.findall(pair[1]))
    ]
    assert differing == []


@every_language
def test_plural_forms_are_those_of_the_unicode_standard(language):
    ours, standard = gettext.c2py(catalogue(language).plural_expr), Locale(language).plural_form
    matches = {(ours(count), standard(count)) for count in range(200)}
    assert sorted(index for index, _ in matches) == list(range(catalogue(language).num_plurals))
    assert len({category for _, category in matches}) == len(matches)
    # Babel pads or cuts an entry's forms as it reads, so they are counted in the text.
    for entry in (CATALOGUES / f"{language}.po").read_text("utf-8").split("\n\n"):
        assert "\nmsgid_plural " not in entry or entry.count("\nmsgstr[") == len(matches), entry


def test_bosnian_counts_in_three_forms_whatever_the_sign():
    t = translator("bs")
    counted = [t.plural("{points} point", "{points} points", n, points=n) for n in (1, -2, 5, 12, 21)]
    assert counted == ["1 bod", "-2 boda", "5 bodova", "12 bodova", "21 bod"]


def test_hungarian_has_no_article_or_suffix_that_depends_on_a_value():
    dependent = re.compile(r"\b(a|az|a\(z\)) \**\{|\}\**-?[^\W\d]", re.IGNORECASE)
    assert [form for _, form in pairs("hu") if dependent.search(form)] == []


def test_no_layout_picture_or_cog_holds_english_that_is_not_marked():
    marked = {
        part
        for _, english in entries(source())
        for part in ([english] if isinstance(english, str) else english)
    }
    marked |= {context for context, _ in entries(source())}
    bare = [
        (path.name, text)
        for pattern in ON_SCREEN
        for path in ROOT.glob(pattern)
        for text in literals(ast.parse(path.read_bytes()))
        if text not in marked and PROSE.search(SAME_EVERYWHERE.sub("", text))
    ]
    assert bare == []


def literals(node):
    """Apart from docstrings, faults and the log, which are for programmers."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Attribute(ast.Name("log")) | ast.Name("TypeVar")):
            return
        case ast.Call(ast.Attribute(ast.Attribute(attr="alarm") | ast.Attribute(attr="_alarm"), "set")):
            return
        case ast.Raise(ast.Call(ast.Name(fault))) if fault.endswith("Error"):
            return
        case ast.Constant(str(text)):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from literals(child)


SAMPLE = """
LABEL = N_("Marked")

@app_commands.command(name="given")
async def show(self, request, size=None):
    f"{small(words.t('Inside'))} {request.t.plural('{count} deal', '{count} deals', size)}"
    t.within("a door", "Open"), t(LABEL), print("Not for players")

@app_commands.command(description=LABEL)
async def implied(self, request): ...
"""


@pytest.fixture
def sample(tmp_path):
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs" / "sample.py").write_text(SAMPLE)
    return extract(tmp_path)


def test_extraction_finds_every_kind_of_string_and_the_names_of_commands(sample):
    assert entries(sample) == {
        (None, "Marked"),
        (None, "Inside"),
        (None, ("{count} deal", "{count} deals")),
        ("a door", "Open"),
        ("command", "given"),
        ("command", "implied"),
        ("option", "size"),
    }


def test_an_update_keeps_translations_and_the_header_and_drops_what_is_gone(sample, tmp_path):
    path = Path(shutil.copy(CATALOGUES / "de.po", tmp_path))
    header = path.read_text("utf-8").partition("\n\n")[0]
    assert len(update(path, sample)) == len(sample) - 1
    once = path.read_text("utf-8")
    assert once.startswith(header)
    assert 'msgstr[1] "{count} ' in once
    assert "Trumpf" not in once
    update(path, sample)
    assert path.read_text("utf-8") == once


def test_a_new_language_starts_with_empty_entries_and_its_own_plural_forms(sample, tmp_path):
    assert len(update(tmp_path / "sl.po", sample)) == len(sample)
    assert 'msgstr[3] ""' in (tmp_path / "sl.po").read_text("utf-8")
