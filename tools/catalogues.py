"""`make strings`: brings every catalogue in line with the strings in the source."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from bot.text.language import CATALOGUES, COMMAND_NAME, DEFAULT_LANGUAGE, LANGUAGES, OPTION_NAME

TRANSLATED = [language for language in LANGUAGES if language != DEFAULT_LANGUAGE]

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("bot", "cogs")
_WIDTH = 110
_NEW_HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"\
"""

_Found = tuple[str | None, str | tuple[str, str]]
"""A context, and the English: a pair if it has a plural."""


def extract(root: Path = _ROOT) -> Catalog:
    # Babel's own extractor reads tokens, so before Python 3.12 it misses a call inside an f-string.
    template = Catalog()
    for path in sorted(path for package in _PACKAGES for path in (root / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            for context, english in _strings_of(node):
                template.add(english, context=context, locations=[(path.relative_to(root).as_posix(), 0)])
    return template


def _strings_of(node: ast.AST) -> Iterator[_Found]:
    if isinstance(node, ast.AsyncFunctionDef):
        yield from _command_names(node)
    elif isinstance(node, ast.Call):
        match _called(node), [_literal(argument) for argument in node.args]:
            case "t" | "_t" | "self" | "N_", [str(english)]:
                yield None, english
            case "plural", [str(one), str(many), _]:
                yield None, (one, many)
            case "SlashCommand" | "CommandOption" as kind, [str(name), _]:
                yield COMMAND_NAME if kind == "SlashCommand" else OPTION_NAME, name
            case "within", [str(context), str(english)]:
                yield context, english


def _command_names(function: ast.AsyncFunctionDef) -> Iterator[_Found]:
    """discord.py names a command after its function, and its options after the parameters."""
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and _called(decorator) == "command":
            given = {keyword.arg: _literal(keyword.value) for keyword in decorator.keywords}
            yield COMMAND_NAME, given.get("name") or function.name
            _cog, _request, *options = [*function.args.args, *function.args.kwonlyargs]
            yield from ((OPTION_NAME, option.arg) for option in options)


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def update(path: Path, template: Catalog) -> list[Message]:
    """Returns the entries that still need a translator."""
    language = path.stem
    if path.exists():
        old = path.read_text("utf-8")
    else:
        old = _NEW_HEADER.format(language=language, plurals=get_plural(language).plural_forms)
    catalogue = read_po(io.StringIO(old))
    # A reworded string gets its old translation, marked fuzzy.
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    entries = io.BytesIO()
    write_po(
        entries,
        catalogue,
        _WIDTH,
        omit_header=True,
        sort_output=True,
        ignore_obsolete=True,
        include_lineno=False,
    )
    # Babel's header would add dates and made-up people.
    header = old.partition("\n\n")[0]
    path.write_text(f"{header}\n\n{entries.getvalue().decode().rstrip()}\n", "utf-8", newline="\n")
    return [
        message for message in catalogue if message.id and (message.fuzzy or not all(translations(message)))
    ]


def translations(message: Message) -> list[str]:
    """Its translation, once for each plural form."""
    return [*message.string] if isinstance(message.string, list | tuple) else [message.string or ""]


def main() -> None:
    template = extract()
    for language in TRANSLATED:
        path = CATALOGUES / f"{language}.po"
        unfinished = update(path, template)
        print(f"{path.relative_to(_ROOT)}: {len(unfinished)} of {len(template)} strings are empty or fuzzy")


if __name__ == "__main__":
    main()
