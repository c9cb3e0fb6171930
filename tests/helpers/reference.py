"""Makes docs/api.md from the code. Run it, with `make reference`, to update that page."""

import ast
import inspect
import re
from collections import defaultdict
from pathlib import Path
from textwrap import fill

import drawodds
from drawodds.api import COMMANDS
from drawodds.asking import readers
from drawodds.asking.options import OPTIONS

PATH = Path(__file__).parents[2] / "docs" / "api.md"
PUBLIC = {name: getattr(drawodds, name) for name in drawodds.__all__}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}
FUNCTIONS = {name: PUBLIC[name] for name in (*COMMANDS, *PUBLIC) if name not in CLASSES}
SHOWN_SPECIALS = "__call__", "__getitem__"
INTERNAL_METHODS = ("reworded",)
ESCAPED_BAR = r"\|"

OPENING = """\
# Python reference

Every public function and type of `drawodds`. If you are new to it, start with the
[Python guide](python.md). This page is made from the code, by `make reference`."""
ARGUMENTS = """\
## Argument types

An argument takes the same text as the command's flag of its name, or a Python value. The guide has
[an example of each](python.md#arguments)."""
TYPES = """\
## Types

Results are frozen dataclasses. A field that does not apply to your call is `None`. The guide says
[how a type checker sees that](python.md#type-checking)."""


def table(headings, rows):
    lines = [f"| {' | '.join(cell.replace('|', ESCAPED_BAR) for cell in row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines])


def link(name):
    return f"[`{name}`](#{'class-' if name in CLASSES else ''}{name.lower()})"


def type_cell(annotation):
    """As the source writes it, with a link to each public type. MaybeNone holds a plain None."""
    written = ast.unparse(annotation).replace("MaybeNone", "None")
    if isinstance(annotation, ast.Constant):
        written = written.strip("'")
    names = [name for name in dict.fromkeys(re.findall(r"\w+", written)) if name in CLASSES]
    if names == [written]:
        return link(written)
    return f"`{written}`" + "".join(f" ({link(name)})" for name in names)


def prose(docstring, name):
    """A docstring's paragraphs. Its first example gets the import that a reader needs."""
    imports = f">>> from drawodds import {name}\n"
    for paragraph in docstring.split("\n\n"):
        if paragraph.startswith(">>>"):
            yield f"```pycon\n{imports}{paragraph}\n```"
            imports = ""
        else:
            yield paragraph


def definition(value):
    source = inspect.getsource(value)
    return ast.parse(source).body[0], source.splitlines()


def signature(name, function):
    """Without the types, which are in the table below it."""
    whole = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
    returns = ast.unparse(definition(function)[0].returns)
    line = f"{name}{inspect.Signature(bare)} -> {returns}"
    return fill(line, 96, subsequent_indent=" " * (len(name) + 1))


def arguments_of(function):
    arguments = definition(function)[0].args
    return [*arguments.args, *arguments.kwonlyargs]


def argument_row(argument):
    option = OPTIONS[argument.arg]
    meaning = re.sub(r"--(\w+)", r"`\1`", option.help.replace("%%", "%"))
    as_text = f"`{option.value}`" if option.value else ""
    return f"`{argument.arg}`", type_cell(argument.annotation), as_text, meaning


def function_section(name, function):
    returns = re.findall(r"\w+", ast.unparse(definition(function)[0].returns))
    yield f"### `{name}`"
    yield f"```py\n{signature(name, function)}\n```"
    yield from prose(inspect.getdoc(function), name)
    rows = map(argument_row, arguments_of(function))
    yield table(["Argument", "Type", "Written as", "Meaning"], rows)
    yield f"Returns {' or '.join(map(link, returns))}."


def field_row(field, lines):
    """Its meaning is the comment beside it, or else the one above it."""
    beside = lines[field.end_lineno - 1].partition("  # ")[2]
    above = lines[field.lineno - 2].strip()
    comment = beside or (above[2:] if above.startswith("# ") else "")
    return f"`{field.target.id}`", type_cell(field.annotation), comment


def method_row(method):
    is_property = any("property" in ast.unparse(each) for each in method.decorator_list)
    arguments = ", ".join(each.arg for each in [*method.args.posonlyargs, *method.args.args][1:])
    name = method.name if is_property else f"{method.name}({arguments})"
    return f"`{name}`", type_cell(method.returns), " ".join(ast.get_docstring(method).split())


def is_shown(method):
    is_public = not method.name.startswith("_") and method.name not in INTERNAL_METHODS
    return (is_public or method.name in SHOWN_SPECIALS) and ast.get_docstring(method)


def class_section(name, value):
    node, lines = definition(value)
    yield f"### class `{name}`"
    yield from prose(ast.get_docstring(node), name)
    if bases := [base.__name__ for base in value.__bases__ if base.__name__ in CLASSES]:
        yield f"It also has everything in {' and '.join(map(link, bases))}."
    rows = [field_row(each, lines) for each in node.body if isinstance(each, ast.AnnAssign)]
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    if rows := [*rows, *map(method_row, filter(is_shown, methods))]:
        yield table(["Name", "Type", "Meaning"], rows)


def classes_in_order():
    """Results come first, each before the parts that it holds, which its module defines earlier."""
    by_module = defaultdict(list)
    for value in sorted(CLASSES.values(), key=lambda each: -inspect.getsourcelines(each)[1]):
        by_module[value.__module__].append(value)
    returned = [ast.unparse(definition(each)[0].returns) for each in FUNCTIONS.values()]
    first = ["Result", *re.findall(r"\w+", " ".join(returned))]
    modules = dict.fromkeys([*(CLASSES[name].__module__ for name in first), *by_module])
    for module in sorted(modules, key=lambda name: ".results." not in name):
        yield from sorted(by_module[module], key=lambda each: each.__name__ not in first)


def aliases(module, annotations):
    """The type aliases of a module that some annotations name, directly or through each other."""
    statements = ast.parse(inspect.getsource(module)).body
    assigned = [each for each in statements if isinstance(each, ast.Assign)]
    values = {ast.unparse(each.targets[0]): each.value for each in assigned}
    wanted, waiting = set(), list(annotations)
    while waiting:
        names = set(re.findall(r"\w+", ast.unparse(waiting.pop()))) & values.keys()
        waiting += [values[name] for name in names - wanted]
        wanted |= names
    return {name: values[name] for name in sorted(wanted)}


def alias_table(found):
    return table(["Name", "Stands for"], [(f"`{name}`", type_cell(found[name])) for name in found])


def field_aliases():
    fields = [
        each.annotation if isinstance(each, ast.AnnAssign) else each.returns
        for value in CLASSES.values()
        for each in definition(value)[0].body
        if isinstance(each, ast.AnnAssign | ast.FunctionDef)
    ]
    modules = dict.fromkeys(map(inspect.getmodule, CLASSES.values()))
    return {name: value for each in modules for name, value in aliases(each, fields).items()}


def sections():
    yield OPENING
    summaries = [(name, inspect.getdoc(each).split("\n\n")[0]) for name, each in FUNCTIONS.items()]
    yield table(["Function", "Gives"], [(link(name), " ".join(s.split())) for name, s in summaries])
    yield "## Functions"
    for name, function in FUNCTIONS.items():
        yield from function_section(name, function)
    yield ARGUMENTS
    annotations = [each.annotation for one in FUNCTIONS.values() for each in arguments_of(one)]
    yield alias_table(aliases(readers, annotations))
    yield "`Cards` is text, or a mapping from a card to its copies. `Game` is internal."
    yield TYPES
    yield alias_table(field_aliases())
    for value in classes_in_order():
        yield from class_section(value.__name__, value)


def page():
    return "\n\n".join(sections()) + "\n"


if __name__ == "__main__":
    PATH.write_text(page(), "utf-8", newline="\n")
