"""A heading or a label as whole words, with one spelling for each meaning."""

import re
import unicodedata
from functools import cache

# Each meaning, and the other ways in which it is written.
SPELLINGS = {
    "participant": "subject subj sub sbj observer ppn pp ppt ptp pid sid worker person respondent "
    "sujeto sujet participante proband vp vpn versuchsperson proefpersoon",
    "id": "idx identifier",
    "number": "n nr no num",
    "confidence": "conf cj certainty certain confident sure sureness confianza confiance konfidenz "
    "sicherheit zekerheid",
    "rating": "ratings rate slider likert vas",
    "correct": "corr cor acc accuracy accurate correctness korrekt richtig correcto acierto",
    "response": "resp responses choice chosen answer ans selected respuesta antwort reponse",
    "key": "keys press pressed button btn keyboard kb",
    "decision": "dec",
    "stimulus": "stim stimuli estimulo reiz",
    "target": "targ",
    "direction": "dir",
    "rt": "rts latency reaktionszeit",
    "value": "val",
    "condition": "cond conditions bedingung condicion",
    "coherence": "coh",
    "difficulty": "diff",
    "group": "grp gruppe grupo",
    "alternatives": "alternativas",
    "practice": "practise prac pract warmup uebung ubung practica",
    "training": "train",
    "position": "pos location loc",
    "previous": "prev last",
    "excluded": "exclude exclusion excl outlier rejected reject dropped removed bad",
    "included": "include keep usable",
}
# Further words that people run together with those, as in rtconf, iscorrect and setsize.
JOINED = "is time reaction trial block type level set size ms start score binary prolific this"
# Runs of words that mean something else together.
PHRASES = {
    "cresp": "correct response",
    "right response": "correct response",
    "reaction time": "rt",
    "response time": "rt",
    "page submit": "rt",
    "warm up": "practice",
    "set size": "load",
    "timed out": "timeout",
    "time out": "timeout",
}
_MEANINGS = {word: own for own, others in SPELLINGS.items() for word in [own, *others.split()]}
_KNOWN = {*_MEANINGS, *JOINED.split()}


@cache
def words(text: str) -> tuple[str, ...]:
    """`key_resp.RT`, `keyRespRt` and `keyresprt` are all (key, response, rt). `start` is no rt."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found: list[str] = []
    for run in re.findall(r"\d+|[^\W\d_]+", plain[:200]):
        by_case = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", run).lower().split()
        for part in [run.lower()] if _split(run.lower()) else by_case:
            found += _split(part) or [part]
    line = f" {' '.join(_MEANINGS.get(word, word) for word in found)} "
    for phrase, meaning in PHRASES.items():
        line = line.replace(f" {phrase} ", f" {meaning} ")
    return tuple(line.split())


def has(text: str, wanted: str) -> bool:
    """Whether the text has any of the `wanted` words, which are separated by spaces."""
    return not set(wanted.split()).isdisjoint(words(text))


@cache
def _split(run: str) -> tuple[str, ...]:
    """The known words that make up all of these letters, or none."""
    if run in _KNOWN:
        return (run,)
    for end in range(len(run) - 2, 0, -1):
        if run[:end] in _KNOWN and (rest := _split(run[end:])):
            return (run[:end], *rest)
    return ()
