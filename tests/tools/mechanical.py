"""Apply each of a fixed list of operators at every place outside `answer` and OPTIONS."""

import ast
import copy

ARITHMETIC = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
}
COMPARISON = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "sum": "max",
    "fsum": "max",
    "sorted": "list",
}
UNWRAPPED = {"abs", "sqrt", "exp", "log", "log2", "reversed", "list"}
DELETED = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.If)


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    """Yield each node that an operator puts in this one's place."""
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        yield from (changed(node, op=op()) for op in ARITHMETIC.get(type(node.op), []))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=node.lineno)
    if isinstance(node, ast.Compare):
        for op in COMPARISON.get(type(node.ops[0]), []):
            yield changed(node, ops=[op(), *node.ops[1:]])
    if isinstance(node, ast.BoolOp):
        yield changed(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
        yield from node.values
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.IfExp):
        yield from (node.body, node.orelse)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        v = node.value
        for new in (v + 1, v - 1) if type(v) is int else (v * 2, v / 2, 0.0) if v else (1.0, -1.0):
            yield ast.Constant(new) if new >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-new))
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name in NAMES:
            yield changed(
                node, func=ast.Name(NAMES[name]), keywords=node.keywords * (name != "sorted")
            )
        if name in ("log", "log2") and isinstance(node.func, ast.Attribute):
            yield changed(node, func=changed(node.func, attr="log2" if name == "log" else "log"))
        if name in UNWRAPPED:
            yield node.args[0]
        if name in ("min", "max") and len(node.args) == 2:
            yield from node.args
    if isinstance(node, (ast.For, ast.comprehension)):  # shorten any loop, ranges included
        for part in ("1:", ":-1"):
            shorter = ast.parse(f"[*{ast.unparse(node.iter)}][{part}]", mode="eval").body
            yield changed(node, iter=shorter)
    if isinstance(node, ast.If):
        yield changed(node, test=ast.Constant(True))
    if isinstance(node, (ast.Break, ast.Continue)):
        yield ast.Continue() if isinstance(node, ast.Break) else ast.Break()
    if isinstance(node, DELETED):
        yield ast.Pass()


def exempt(node):
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", None) == "OPTIONS"
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)  # a docstring
    return isinstance(node, ast.FunctionDef) and node.name == "answer"


def walk(parent, function):
    """Change the tree in place, yield what was done, and put it back."""
    for field, value in ast.iter_fields(parent):
        holder, keys = (
            (value, range(len(value))) if type(value) is list else (vars(parent), [field])
        )
        for key in keys:
            node = holder[key]
            if isinstance(node, ast.AST) and not exempt(node):
                for new in replacements(node):
                    holder[key] = new
                    yield function, node, new
                holder[key] = node
                yield from walk(node, node.name if isinstance(node, ast.FunctionDef) else function)


def mutants(source):
    """Yield (a unique description, the mutated source), each distinct source once."""
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for function, old, new in walk(tree, "<module>"):
        text = ast.unparse(tree)
        if text not in seen:
            seen.add(text)
            at = old.iter if isinstance(old, ast.comprehension) else old
            before, after = (ast.unparse(n).strip().splitlines()[0] for n in (old, new))
            yield f"line {at.lineno}:{at.col_offset} in {function}: {before} -> {after}", text
