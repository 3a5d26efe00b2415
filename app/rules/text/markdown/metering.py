"""Makes markdown-it pay for each token and each try at its rules, and stop cleanly when it can't."""

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore, block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from app.rules.text.allowance import Allowance, SpentError, to_read

# Keys of a parse's `env`: its allowance; and whether to keep nothing but headings.
STEPS, ONLY_HEADINGS = "steps", "only_headings"
# In the `meta` of a block that lacks its end.
UNFINISHED = "unfinished"
_FOR_BLOCKS = "steps_for_blocks"


class MeteredInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        # Looking for a bracket's end may go over the same text many times, and try no rule.
        state.env[STEPS].charge()
        super().skipToken(state)


class _Tokens(list[Token]):
    """A table's short rows are filled out with cells that the text doesn't have."""

    def __init__(self, steps: Allowance, *, only_headings: bool) -> None:
        self._steps, self._only_headings = steps, only_headings

    def append(self, token: Token) -> None:
        self._steps.charge()
        wanted = not self._only_headings or token.type.startswith("heading")
        if wanted or (self and self[-1].type == "heading_open"):
            super().append(token)


def metering_plugin(md: MarkdownIt) -> None:
    """Use it last, so that its rules come first."""
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before(md.block.ruler.get_all_rules()[0], "step", _block_step, {"alt": ends})
    md.inline.ruler.before("text", "step", _inline_step)
    md.core.ruler.at("block", _blocks)
    md.core.ruler.at("inline", _inlines)


def _block_step(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    state.env[_FOR_BLOCKS].charge()
    return False


def _inline_step(state: StateInline, _silent: bool) -> bool:
    state.env[STEPS].charge()
    return False


def _blocks(state: StateCore) -> None:
    steps = state.env.setdefault(STEPS, to_read(state.src))
    # The other half is for the words within them.
    share = steps.left // 2
    own = state.env[_FOR_BLOCKS] = Allowance(share)
    whole, state.tokens = state.tokens, _Tokens(own, only_headings=ONLY_HEADINGS in state.env)
    try:
        block(state)
    except SpentError:
        while state.tokens and (state.tokens[-1].nesting >= 0 or state.tokens[-1].tag in ("td", "th")):
            state.tokens.pop()
    whole += state.tokens
    state.tokens = _closed(whole) if own.spent else whole
    steps.pays(share - own.left)


def _inlines(state: StateCore) -> None:
    steps = state.env[STEPS]
    for at, token in enumerate(state.tokens):
        if token.type == "inline":
            token.children = []
            try:
                state.md.inline.parse(token.content, state.md, state.env, token.children)
                # A run of marks is a token each, for one step.
                steps.charge(len(token.children))
            except SpentError:
                token.children = _closed(token.children[:1000])
                state.tokens[:] = _closed(state.tokens[: at + 1])
                break
    steps.spent |= state.env[_FOR_BLOCKS].spent


def _closed(tokens: list[Token]) -> list[Token]:
    opened: list[Token] = []
    for token in tokens:
        if token.nesting > 0:
            opened.append(token)
        elif token.nesting < 0:
            opened.pop()
    for token in reversed(opened):
        token.meta[UNFINISHED] = True
        end = Token(token.type.replace("_open", "_close"), token.tag, -1, level=token.level)
        end.block, end.hidden = token.block, token.hidden
        tokens.append(end)
    return tokens
