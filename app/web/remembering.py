"""Remembers what imported macros drew, since most of a page is the same from one move to the next.

An imported macro sees only its arguments, so equal arguments give equal text, whoever is looking.
"""

import marshal
from hashlib import blake2b
from typing import Any

from jinja2 import Template, pass_eval_context
from jinja2.environment import TemplateModule
from jinja2.nodes import EvalContext
from jinja2.runtime import Macro

KEPT = 3000

# Two generations: when the young fills up it becomes the old, and what wasn't used since is dropped.
_young: dict[tuple[Macro, bytes], str] = {}
_old: dict[tuple[Macro, bytes], str] = {}


def forget() -> None:
    _young.clear()
    _old.clear()


class RememberingMacro(Macro):
    @pass_eval_context
    def __call__(self, eval_context: Any, *args: Any, **kwargs: Any) -> str:
        global _young, _old
        if not isinstance(eval_context, EvalContext):
            # Called from Python, where no context comes first.
            return super().__call__(eval_context, *args, **kwargs)
        try:
            # marshal takes plain data only, so Markup is never mistaken for a user's text.
            key = self, marshal.dumps((args, kwargs), 2)
        except ValueError:
            return super().__call__(eval_context, *args, **kwargs)
        if len(key[1]) > 200:
            key = self, blake2b(key[1], digest_size=20).digest()
        drawn = _young.get(key)
        if drawn is None:
            drawn = _young[key] = _old.get(key) or super().__call__(eval_context, *args, **kwargs)
            if len(_young) > KEPT:
                _young, _old = {}, _young
        return drawn


class RememberingTemplate(Template):
    def make_module(self, vars: Any = None, shared: bool = False, locals: Any = None) -> TemplateModule:
        module = super().make_module(vars, shared, locals)
        # With `vars` it was imported with context. A whole view changes with every move.
        for macro in module.__dict__.values() if vars is None else ():
            if isinstance(macro, Macro) and "view" not in macro.arguments:
                macro.__class__ = RememberingMacro
        return module
