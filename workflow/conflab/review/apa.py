"""APA-style tests set in Markdown, LaTeX and HTML. Whatever is not a symbol is escaped."""

import re
from html import escape

from conflab.review.numbers import ALPHA
from conflab.review.statements import Symbol, Tests, Text
from conflab.review.subjects import words

TITLES = {
    "anova": "Analyses of variance",
    "tukey": "Tukey's tests",
    "contrasts": "Planned contrasts and t tests",
    "regression": "Regressions of single trials",
    "correlations": "Rank correlations with covariates",
    "metacognition_anova": "Analyses of variance of metacognition",
    "group_m_ratio": "The group's log M-ratio",
    "group_m_ratio_linear": "The group's M-ratio on a linear scale",
}
INTRODUCTION = (
    f"Significant means p below {str(ALPHA)[1:]}. Where a correction is named, the verdict and p "
    "are those after it. A difference in a sentence is the first level minus the second. "
    "N counts a whole sample of participants, and n a part of one. CrI is a central credible "
    "interval."
)
NO_TESTS = "This study has no table of tests."

MARKDOWN_SYMBOLS = {
    "eta_p2": "η<sub>p</sub><sup>2</sup>",
    "epsilon": "ε",
    "chi2": "χ<sup>2</sup>",
    "d_z": "*d*<sub>z</sub>",
    "r_s": "*r*<sub>s</sub>",
    "bf10": "BF<sub>10</sub>",
}
HTML_SYMBOLS = MARKDOWN_SYMBOLS | {"d_z": "<i>d</i><sub>z</sub>", "r_s": "<i>r</i><sub>s</sub>"}
LATEX_SYMBOLS = {
    "eta_p2": r"$\eta_p^2$",
    "epsilon": r"$\varepsilon$",
    "chi2": r"$\chi^2$",
    "d_z": "$d_z$",
    "r_s": "$r_s$",
    "bf10": r"BF$_{10}$",
}
LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # After \\ they would be read as its options.
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"−": "$-$", "×": r"$\times$", "∞": r"$\infty$", "≤": r"$\leq$", "≥": r"$\geq$"}
    | {"′": "$'$", "∶": ":", "±": r"$\pm$", "“": "``", "”": "''"}
)
LATEX_PREAMBLE = r"""\documentclass{article}
\usepackage[landscape,margin=2cm]{geometry}
\usepackage{booktabs,longtable,array}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\begin{document}"""


def markdown(title: str, tables: list[Tests]) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [f"# {_markdown([title])}", "", INTRODUCTION if tables else NO_TESTS]
    for tests in tables:
        lines += ["", f"## {_markdown([_heading(tests)])}", ""]
        lines += [line([_markdown(cell) for cell in tests.header])]
        lines += [line([":--" if i < tests.labels else "--:" for i in range(len(tests.header))])]
        lines += [line([_markdown([cell]) for cell in row]) for row in tests.rows]
        lines += ["", *(f"- {_markdown(sentence)}" for sentence in tests.sentences)]
    return "\n".join(lines) + "\n"


def latex(title: str, tables: list[Tests]) -> str:
    """A whole document, from which sentences and tables can be copied."""

    def line(cells: list[Text]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    lines = [
        LATEX_PREAMBLE,
        rf"\section*{{{_latex([title])}}}",
        INTRODUCTION if tables else NO_TESTS,
    ]
    for tests in tables:
        columns = "".join(_latex_column(tests, i) for i in range(len(tests.header)))
        lines += ["", rf"\subsection*{{{_latex([_heading(tests)])}}}"]
        lines += [rf"{{\footnotesize\begin{{longtable}}{{{columns}}}", r"\toprule"]
        lines += [line(tests.header), r"\midrule\endhead", r"\bottomrule\endfoot"]
        lines += [line([[cell] for cell in row]) for row in tests.rows]
        lines += [r"\end{longtable}}", *(f"\n{_latex(sentence)}" for sentence in tests.sentences)]
    return "\n".join([*lines, r"\end{document}"]) + "\n"


def html(text: Text) -> str:
    return "".join(
        HTML_SYMBOLS.get(part, f"<i>{part}</i>") if isinstance(part, Symbol) else escape(part)
        for part in text
    )


def _latex_column(tests: Tests, index: int) -> str:
    if index >= tests.labels:
        return "r"
    long = any(len(row[index]) > 36 for row in tests.rows)
    return r">{\raggedright\arraybackslash}p{5cm}" if long else "l"


def _heading(tests: Tests) -> str:
    title = TITLES.get(tests.name, words(tests.name).capitalize())
    return f"{title} (from {tests.name}.csv{', simulated data' if tests.simulated else ''})"


def _markdown(text: Text) -> str:
    return "".join(
        MARKDOWN_SYMBOLS.get(part, f"*{part}*")
        if isinstance(part, Symbol)
        else re.sub(r"[\\`*_\[\]|$&~^#@]|<(?! )", r"\\\g<0>", _one_line(part))
        for part in text
    )


def _latex(text: Text) -> str:
    return "".join(
        LATEX_SYMBOLS.get(part, rf"\textit{{{part}}}")
        if isinstance(part, Symbol)
        else _one_line(part).translate(LATEX_ESCAPES)
        for part in text
    )


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)
