"""The headings that labs, PsychoPy, jsPsych and the Confidence Database give their columns."""

import re

# For each role, headings in order of preference, then a looser pattern. Both apply to `plain`.
ROLES = {
    "participant": (
        "subjidx participant participantid subject subjectid subjid subj subid sub nsujeto sujeto "
        "observer ppn pp pid sid id prolificpid workerid runid",
        r"^(subj|particip)",
    ),
    "confidence": (
        "confidence conf cj confidencerating confrating confresp rating sliderresponse "
        "ratingresponse certainty",
        r"^(?!.*(rt$|^rt|time|start|stop|durat|config|conflict)).*(conf|slider.*response)",
    ),
    "correct": ("accuracy correct iscorrect acc cor corr binarycorrect", r"corr$|correct$"),
    "stimulus": (
        "stimulus stim corrans correctans correctanswer correctresponse correctkey cresp target",
        r"^stim(ulus)?(id|category|class|side)$",
    ),
    "response": ("response resp choice answer keypress", r"^(?!.*(conf|rating)).*keys$"),
    "confidence_rt": (
        "rtconf confidencert confrt rtconfidence rt2 rttype2",
        r"(conf|slider|rating).*(rt|time)$|^rt.*(?<!dec)conf",
    ),
    "decision_rt": (
        "rtdec decisionrt rt rtdecconf rt1 rttype1 rtms reactiontime responsetime",
        r"(resp|key|choice|dec).*rt$",
    ),
}
DUAL_DECISION = {
    "trial": ("trial",),
    "decision": ("decision",),
    "left": ("nleft", "left"),
    "right": ("nright", "right"),
    "response": ("response",),
    "correct": ("accuracy", "correct"),
}
KNOWN = {name for names, _ in ROLES.values() for name in names.split()}

# Columns with few values that are the design, and those that seldom are.
DESIGN = re.compile(
    r"cond|difficult|contrast|coheren|level|task|manipul|group|version|deadline|instruct|pressure|load|"
    r"setsize|alternativ|stimval$|ratio$|drug|treatment"
)
INCIDENTAL = re.compile(
    r"trial(s|n|num|number|index|type)?$|this(n|repn|trialn|index)$|block|session|batch|^run|age$|"
    r"gender|sex$|handed|mobile|date|check|resp|corr|^acc|key|rt$|metacog|psychopy|plugin|^ran$|"
    r"side$"
)
DIFFICULTY = re.compile(r"difficult|contrast|coheren|stimval$|ratio$|strength")
PRACTICE = re.compile(r"practi[cs]e|^training$|warm.?up", re.IGNORECASE)
# Columns that say what kind of screen a row is, and the kinds that hold a rating.
SCREEN = ("task", "trialpart", "testpart", "phase", "screen", "trialtype")
RATING_SCREEN = re.compile(r"conf|rating|slider|likert", re.IGNORECASE)


def plain(heading: str) -> str:
    """`key_resp.RT` as `keyresprt`."""
    return re.sub(r"[\W_]", "", heading.casefold())
