"""Whether a program written against one OpenAPI description still works against another."""

import json
import math

LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
TYPES = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string"}


def breaks(released, today):
    """A sentence for each break. Schemas are compared as they resolve, so their names don't matter."""
    comparison = _Comparison(released, today)
    return [each for path in released["paths"] for each in comparison.path(path)]


def _forms(schema, description):
    """The schema as a list of plain ones: no reference, union or enum."""
    if not isinstance(schema, dict):
        return [{}] if schema else []
    if "$ref" in schema:
        return _forms(description["components"]["schemas"][schema["$ref"].rpartition("/")[2]], description)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        bounds = {key: schema[key] for key in (*LOWER, *UPPER, "pattern") if key in schema}
        return [form | bounds if bounds else form for each in options for form in _forms(each, description)]
    if "enum" in schema or "const" in schema:
        return [_only(value) for value in schema.get("enum") or [schema["const"]]]
    return [schema]


def _only(value):
    bounds = {"minLength": len(value), "maxLength": len(value)} if isinstance(value, str) else {}
    if type(value) in (int, float):
        bounds = {"minimum": value, "maximum": value}
    return {"type": TYPES[type(value)], "const": value, **bounds}


def _covers(wide, narrow):
    """Whether the type `narrow` lies within `wide`. None is any type."""
    return wide in (None, narrow) or (wide, narrow) == ("number", "integer")


def _default(schema):
    # An empty collection made by a factory is left out of a description.
    default = schema.get("default")
    return json.dumps(None if default in ([], {}) else default)


class _Comparison:
    def __init__(self, released, today):
        self.released, self.today = released, today
        # The pairs being compared, since a schema may hold itself.
        self.within = set()

    def path(self, path):
        for method, old in self.released["paths"][path].items():
            at = f"{method.upper()} {path}"
            if new := self.today["paths"].get(path, {}).get(method):
                yield from self.parameters(at, old, new)
                yield from self.body(at, old.get("requestBody", {}), new.get("requestBody", {}))
                yield from self.responses(at, old["responses"], new["responses"])
                if new.get("security") and not old.get("security"):
                    yield f"{at} newly needs a token"
            else:
                yield f"{at} is gone"

    def parameters(self, at, old, new):
        def as_object(operation):
            named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
            return {
                "properties": {name: each["schema"] for name, each in named.items()},
                "required": [name for name, each in named.items() if each.get("required")],
            }

        yield from self.fields_taken(at, as_object(old), as_object(new))

    def body(self, at, old, new):
        if new.get("required") and not old.get("required"):
            yield f"{at} body is newly required"
        for media, was in old.get("content", {}).items():
            if now := new.get("content", {}).get(media):
                yield from self.taken(f"{at} body", was["schema"], now["schema"])
            else:
                yield f"{at} body {media} is gone"

    def responses(self, at, old, new):
        for status, response in old.items():
            if status not in new and f"{status[0]}XX" not in new:
                yield f"{at} answer {status} is gone"
            for media, was in response.get("content", {}).items() if status in new else ():
                if (now := new[status].get("content", {}).get(media)) is None:
                    yield f"{at} answer {status} {media} is gone"
                else:
                    yield from self.given(
                        f"{at} answer {status}", was.get("schema", {}), now.get("schema", {})
                    )

    def closest(self, compare, at, pairs):
        """The breaks of whichever pair of forms has fewest."""
        results = []
        for old, new in pairs:
            if (key := (id(old), id(new))) in self.within:
                return []
            self.within.add(key)
            results.append(list(compare(at, old, new)))
            self.within.remove(key)
        return min(results, key=len)

    def taken(self, at, old, new):
        """All that could be sent still can."""
        forms = _forms(new, self.today)
        for was in _forms(old, self.released):
            alike = [
                (was, now)
                for now in forms
                if _covers(now.get("type"), was.get("type"))
                and now.get("const", was.get("const")) == was.get("const")
            ]
            if alike:
                yield from self.closest(self.form_taken, at, alike)
            else:
                yield f"{at} no longer takes {was.get('const', was.get('type', 'any value'))}"

    def form_taken(self, at, old, new):
        for key in (*LOWER, *UPPER):
            if key in new:
                was = old.get(key, math.inf if key in UPPER else 0 if key in LOWER[2:] else -math.inf)
                if new[key] < was if key in UPPER else new[key] > was:
                    yield f"{at} has a narrower {key}"
        for key in ("pattern", "format", "multipleOf", "uniqueItems", "prefixItems", "allOf", "not"):
            if key in new and new[key] != old.get(key):
                yield f"{at} has a new {key}"
        for key in ("items", "propertyNames", "additionalProperties"):
            if key in new:
                anything = {"type": "string"} if key == "propertyNames" else {}
                was, now = (each.get(key, anything) for each in (old, new))
                was = anything | was if isinstance(was, dict) else was
                yield from self.taken(f"{at} {key}", was, now)
        yield from self.fields_taken(at, old, new)

    def fields_taken(self, at, old, new):
        required = old.get("required", ())
        yield from (
            f"{at} {name} is newly required" for name in new.get("required", ()) if name not in required
        )
        for name, was in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{at} {name} is gone"
                continue
            if name not in required and _default(was) != _default(now):
                yield f"{at} {name} has another default"
            yield from self.taken(f"{at} {name}", was, now)

    def given(self, at, old, new):
        """All that could be read still can."""
        forms = _forms(old, self.released)
        for now in _forms(new, self.today):
            if alike := [(was, now) for was in forms if _covers(was.get("type"), now.get("type"))]:
                yield from self.closest(self.form_given, at, alike)
            else:
                yield f"{at} may now be {now.get('type', 'any value')}"

    def form_given(self, at, old, new):
        for key in ("items", "additionalProperties"):
            if old.get(key) and isinstance(old[key], dict):
                yield from self.given(f"{at} {key}", old[key], new.get(key, {}))
        for name, was in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{at} {name} is gone"
                continue
            if name in old.get("required", ()) and name not in new.get("required", ()):
                yield f"{at} {name} may now be left out"
            yield from self.given(f"{at} {name}", was, now)
