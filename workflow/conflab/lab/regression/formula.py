"""Read a formula such as `confidence ~ correct * contrast + log(decision_rt)` as plain data.

Nothing in it is ever evaluated. Each variable is read here, as a name inside some of `FUNCTIONS`.
formulaic then expands the operators, and sees only placeholders for the variables.
"""

import re

from conflab.engine.settings import Settings
from conflab.errors import InputError, suggestion

FUNCTIONS = (
    *("log", "sqrt", "square", "abs", "center", "scale"),
    *("within", "between", "previous", "factor"),
)
# More variables, all crossed, would make more terms than can be listed in good time.
MOST_VARIABLES, MOST_LETTERS = 12, 500
EXAMPLE = "confidence ~ correct * contrast + log(decision_rt)"
_CALL = re.compile(r"([^\W\d][\w.]*)\s*\(\s*")
_NAME = re.compile(r"`([^`]+)`|([^\W\d][\w.]*)")
_OPERATOR = re.compile(r"\*(?!\s*\*)|[-+:()\s]|1(?![\w.])")
_CLOSING = re.compile(r"\s*\)")


def parsed(formula: str) -> Settings:
    """The `outcome`, the `terms` as lists of variables, and the `variables` by their labels.

    Each variable has a `name`, and the `functions` to apply to it, from the innermost.
    """
    if len(formula) > MOST_LETTERS:
        raise InputError(f"the formula has more than {MOST_LETTERS} characters. Shorten it.")
    if "~" not in formula or formula.lstrip().startswith("~"):
        raise InputError(f"a formula is an outcome, ~ and predictors, as in {EXAMPLE}.")
    outcome, own, rest = _variable(formula.strip())
    if not rest.lstrip().startswith("~"):
        raise InputError("only one outcome can stand before ~. Give each its own regression.")
    variables, skeleton = _predictors(rest.lstrip()[1:])
    if outcome in variables:
        raise InputError(f"'{outcome}' is on both sides. Did you mean previous({outcome})?")
    if len(variables) > MOST_VARIABLES:
        raise InputError(f"there are more than {MOST_VARIABLES} predictors. Remove some.")
    terms = _terms(skeleton, list(variables))
    used = {label: variables[label] for term in terms for label in term}
    return {"outcome": outcome, "terms": terms, "variables": {outcome: own} | used}


def _predictors(text: str) -> tuple[dict[str, Settings], str]:
    """The variables, and the text with `v0` for the first of them, `v1` for the next and so on."""
    variables: dict[str, Settings] = {}
    skeleton = ""
    while text:
        if operator := _OPERATOR.match(text):
            skeleton, text = skeleton + operator[0], text[operator.end() :]
        else:
            label, variables[label], text = _variable(text)
            skeleton += f" v{list(variables).index(label)} "
    return variables, skeleton


def _variable(text: str) -> tuple[str, Settings, str]:
    """The label of the variable with which the text begins, the variable, and the rest."""
    functions: list[str] = []
    while call := _CALL.match(text):
        if call[1] not in FUNCTIONS:
            raise InputError(f"there is no function '{call[1]}'. {suggestion(call[1], FUNCTIONS)}")
        functions, text = [call[1], *functions], text[call.end() :]
    if not (found := _NAME.match(text)):
        raise InputError(_unreadable(text))
    label = name = found[1] or found[2]
    text = text[found.end() :]
    for function in functions:
        if not (closing := _CLOSING.match(text)):
            raise InputError(f"{function}( takes one column and then ), as in {function}({name}).")
        label, text = f"{function}({label})", text[closing.end() :]
    return label, {"name": name, "functions": functions}, text


def _unreadable(text: str) -> str:
    if text.startswith("|"):
        return "random effects are added for you. Remove the brackets that hold |."
    return (
        f"'{text[:20]}' cannot be read. Join columns with + * : and -, and write square(x) for a "
        "square. Put a heading with spaces or signs between backticks, as in `set size`."
    )


def _terms(skeleton: str, labels: list[str]) -> list[list[str]]:
    from formulaic import Formula  # Most studies have no formula, and need not wait for it.
    from formulaic.errors import FormulaicError

    try:
        # The empty term is the intercept.
        terms = [
            [labels[int(factor.expr[1:])] for factor in term.factors if factor.expr != "1"]
            for term in Formula(skeleton)
        ]
    except (FormulaicError, ValueError, RecursionError):
        raise InputError(
            "an operator or a bracket is missing or left over. Join the predictors with + * or :, "
            "and put a heading with spaces between backticks, as in `set size`."
        ) from None
    if [] not in terms:
        raise InputError("every regression has an intercept. Remove the - 1.")
    if not (terms := [term for term in terms if term]):
        raise InputError(f"no predictor follows ~. Give one, as in {EXAMPLE}.")
    return terms
