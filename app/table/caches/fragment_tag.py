"""Teaches Jinja the `{% fragment %}` tag, and to note what templates read."""

import secrets
from collections.abc import Callable
from typing import Any

from jinja2 import Template, meta, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.utils import missing

from app.table.caches.fragments import constant, drawn
from app.table.caches.reads import reads_now

_TAG = "fragment"


class Fragments(Extension):
    tags = {_TAG}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endfragment",), drop_needle=True)
        whole = nodes.Template(body).set_environment(self.environment)
        assert isinstance(whole, nodes.Template)
        # A local may hide a helper, and Jinja counts no helper as undeclared.
        helpers = {name.name for name in whole.find_all(nodes.Name)} & self.environment.globals.keys()
        named = [nodes.Name(name, "load") for name in sorted(meta.find_undeclared_variables(whole) | helpers)]
        call = nodes.Call(nodes.Const(_TAG), [nodes.Tuple(named, "load")], [], None, None)
        return nodes.CallBlock(call, [], [], body).set_lineno(line)


class Compiler(CodeGenerator):
    """A page passes dozens of fragments at every move. As a call block, each would cost twice as much."""

    def visit_CallBlock(self, node: nodes.CallBlock, frame: Frame) -> None:
        if node.call.node != nodes.Const(_TAG):
            super().visit_CallBlock(node, frame)
            return
        # Blocks and includes read the locals by name.
        opens = any(map(node.find, (nodes.Block, nodes.Include, nodes.Import, nodes.FromImport)))
        self.macro_body(node, frame)
        self.start_write(frame, node)
        self.write(f"context.fragment({secrets.randbits(60)}, macro, ")
        self.visit(node.call.args[0], frame)
        self.write(f", {self.dump_local_context(frame) if opens else {}})")
        self.end_write(frame)


class WatchedContext(Context):
    # That of a template which is imported without context. Its names never change, so none is noted.
    is_fixed = False

    def resolve_or_missing(self, key: str) -> Any:
        value = self.vars[key] if key in self.vars else self.parent.get(key, missing)
        if self.is_fixed or (read := reads_now.get()) is None:
            return value
        if value is not self.environment.globals.get(key, self):
            read["variables"].add(key)
        return value

    def fragment(
        self, site: int, body: Callable[[], str], named: tuple[object, ...], own: dict[str, object]
    ) -> str:
        def variables(names: tuple[str, ...]) -> list[object]:
            inner, outer = self.vars, self.parent
            return [
                found
                if (found := own.get(name, missing)) is not missing
                else inner[name]
                if name in inner
                else outer.get(name, missing)
                for name in names
            ]

        # A layout's blocks differ by the page that extends it.
        return drawn((site, self.name), named, variables, body)

    def call(
        self, callee: Any, /, *args: Any, _block_vars: Any = None, _loop_vars: Any = None, **named: Any
    ) -> Any:
        """No helper is handed the context, since its reads would go unnoted. So none need be asked."""
        return callee(*args, **named)


class Page(Template):
    def _get_default_module(self, ctx: Context | None = None) -> TemplateModule:
        """What an import without context gets. No template has globals of its own, so all get the same."""
        if self._module is None:
            context = self.new_context()
            assert isinstance(context, WatchedContext)
            context.is_fixed = True
            module = TemplateModule(self, context)
            for each in (module, *vars(module).values()):
                constant(each)
            self._module = module
        return self._module
