import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.text.names import are_alike, distinct, escaped_name, plain_name, shortened

quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)
names = st.lists(
    st.sampled_from([*"*_~`|<>[]()#-+@:.\\/ 1až\n", "https://", "everyone", "a.com"]), max_size=12
)


@quick
@given(names.map("".join))
def test_a_name_renders_as_itself_with_no_markup(name):
    markdown = MarkdownIt("gfm-like")
    _, line, _ = markdown.parse(escaped_name(name))
    assert {token.type for token in line.children} == {"text"}
    assert "".join(token.content for token in line.children).replace("\u200b", "") == plain_name(name)


@pytest.mark.parametrize("live", ["@everyone", "@here", "<@1>", "<#1>", "<t:1:R>", "discord.gg/x", "||x||"])
def test_discords_own_markup_is_broken_up(live):
    assert live not in escaped_name(live)


def test_a_name_cannot_turn_the_line_around_or_break_it():
    assert plain_name("\u202eab\ncd\x00") == "ab cd"


def test_accents_and_cyrillic_are_kept():
    assert escaped_name("Đžő Ћир") == "Đžő Ћир"


def test_a_cyrillic_letter_does_not_make_a_latin_name_another():
    lookalike = "P\N{CYRILLIC SMALL LETTER IE}ter"
    assert are_alike("Peter", lookalike)
    assert distinct(["Peter", lookalike, "Петар"]) == ["Peter 1", f"{lookalike} 2", "Петар"]


@pytest.mark.parametrize(
    "names", [["Ana", "ana"], ["Ana", "Ａna"], ["x" * 30, "x" * 31], ["\u3164", "\u200b"], ["A", "A", "A 2"]]
)
def test_names_that_would_read_alike_are_told_apart(names):
    assert len({name.casefold() for name in distinct(names)}) == len(names)


def test_a_name_that_reads_leftward_keeps_to_itself():
    assert escaped_name("ليلى") == "\u2068ليلى\u2069"


def test_marks_cannot_pile_up_over_the_line_above():
    assert len(plain_name("a" + "\u0301" * 30)) == 3


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Alexander the Great", "Alexander the Small"], ["Alexan…Great", "Alexan…Small"]),
        (["CardShark_Sarajevo_1", "CardShark_Sarajevo_2"], ["CardSh…_1", "CardSh…_2"]),
        (["Alexander the Great", "Ana", "Ana"], ["Alexander the…", "Ana", "Ana"]),
    ],
)
def test_long_names_that_begin_alike_keep_what_differs(names, short):
    assert shortened(names, 14) == short
