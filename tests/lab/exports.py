"""One set of invented trials, laid out as each experiment program saves it."""

from pathlib import Path

import numpy as np
import pandas as pd

PRACTICE = 6


def invented(people=4, trials=48, seed=0):
    """Times are in seconds. Each person's first trials are practice."""
    rng, each = np.random.default_rng(seed), trials + PRACTICE
    count = people * each
    table = pd.DataFrame(
        {
            "who": np.repeat([f"P{n}" for n in range(1, people + 1)], each),
            "trial": np.tile(np.arange(each), people),
            "condition": np.tile(["speed", "care"], count // 2),
            "stimulus": rng.choice(["f", "j"], count),
            "correct": 1 * (rng.random(count) < 0.75),
            "decision_rt": rng.uniform(0.4, 1.6, count).round(3),
            "confidence_rt": rng.uniform(0.3, 2.5, count).round(3),
        }
    )
    other = table["stimulus"].map({"f": "j", "j": "f"})
    return table.assign(
        response=table["stimulus"].where(table["correct"] == 1, other),
        confidence=rng.integers(1, 4, count) + table["correct"],
        practice=table["trial"] < PRACTICE,
    )


def ms(seconds):
    return np.round(seconds * 1000).astype(int)


def by_screen(*screens):
    return pd.concat(screens).sort_index(kind="stable").reset_index(drop=True)


def psychopy(t):
    """The rating has a loop, and so a row, of its own."""
    Path("data").mkdir()
    for who, own in t.groupby("who"):
        loop = {
            "condition": own["condition"],
            "corrAns": own["stimulus"],
            "pracLoop.thisN": own["trial"].where(own["practice"]),
            "trials.thisN": own["trial"].mask(own["practice"]),
        }
        decision = {
            "key_resp_2.keys": own["response"].map("['{}']".format),
            "key_resp_2.corr": own["correct"],
            "key_resp_2.rt": own["decision_rt"].map("[{}]".format),
            "key_resp_2.started": own["trial"] * 3.1,
        }
        rating = {"slider.response": own["confidence"], "slider.rt": own["confidence_rt"]}
        welcome = pd.DataFrame({"key_resp.keys": ["space"], "key_resp.rt": [4.2]}, [-1])
        rows = by_screen(welcome, pd.DataFrame(loop | decision), pd.DataFrame(rating))
        rows.assign(participant=who, frameRate=60).to_csv(f"data/{who}.csv", index=False)
    return "data"


def jspsych(t, labelled=True):
    shared = {"subject_id": t["who"], "trial_type": "html-keyboard-response"}
    shared |= {"phase": t["practice"].map({True: "practice", False: "main"})}
    fixation = {"task": "fixation", "stimulus": "+", "rt": "null", "response": "null"}
    decision = {"task": "choice", "stimulus": "img/" + t["stimulus"], "response": t["response"]}
    decision |= {"rt": ms(t["decision_rt"]), "correct": t["correct"] == 1}
    rating = {"task": "confidence", "stimulus": "<p>How sure are you?</p>"}
    rating |= {"rt": ms(t["confidence_rt"]), "response": t["confidence"]}
    screens = fixation, decision | {"condition": t["condition"]}, rating
    rows = by_screen(*(pd.DataFrame(shared | screen) for screen in screens))
    rows = rows.assign(time_elapsed=rows.index * 900, trial_index=rows.index)
    rows.drop(columns=[] if labelled else "task").to_csv("export.csv", index=False)
    return "export.csv"


def jspsych_without_labels(t):
    return jspsych(t, labelled=False)


def eprime(t):
    rows = {
        "ExperimentName": "conf",
        "Subject": t["who"].str[1:],
        "Session": 1,
        "Procedure[Trial]": t["practice"].map({True: "PracProc", False: "TrialProc"}),
        "Running[Trial]": t["practice"].map({True: "PracList", False: "TrialList"}),
        "Condition[Trial]": t["condition"],
        "Fixation.RT[Trial]": 0,
        "Probe.ACC[Trial]": t["correct"],
        "Probe.CRESP[Trial]": t["stimulus"],
        "Probe.OnsetTime[Trial]": t["trial"] * 3000,
        "Probe.RESP[Trial]": t["response"],
        "Probe.RT[Trial]": ms(t["decision_rt"]),
        "Probe.RTTime[Trial]": t["trial"] * 3000 + ms(t["decision_rt"]),
        "ConfSlide.ACC[Trial]": 0,
        "ConfSlide.RESP[Trial]": t["confidence"],
        "ConfSlide.RT[Trial]": ms(t["confidence_rt"]),
    }
    text = pd.DataFrame(rows).to_csv(sep="\t", index=False)
    Path("merged.txt").write_text("C:\\exp\\conf.emrg3\n" + text, encoding="utf-16")
    return "merged.txt"


def opensesame(t):
    """`response`, `response_time` and `correct` are those of the last item, the rating."""
    running = t.groupby("who")["correct"].expanding().mean().to_numpy() * 100
    rows = {
        "acc": running,
        "accuracy": running,
        "avg_rt": t.groupby("who")["decision_rt"].expanding().mean().to_numpy() * 1000,
        "condition": t["condition"],
        "correct": "undefined",
        "correct_confidence": "undefined",
        "correct_keyboard_response": t["correct"],
        "correct_response": t["stimulus"],
        "count_logger": t["trial"],
        "practice": t["practice"].map({True: "yes", False: "no"}),
        "response": t["confidence"],
        "response_confidence": t["confidence"],
        "response_keyboard_response": t["response"],
        "response_time": ms(t["confidence_rt"]),
        "response_time_confidence": ms(t["confidence_rt"]),
        "response_time_keyboard_response": ms(t["decision_rt"]),
        "subject_nr": t["who"].str[1:],
        "subject_parity": t["who"].str[1:].astype(int).mod(2).map({0: "even", 1: "odd"}),
        "time_keyboard_response": t["trial"] * 3000,
        "total_correct": t.groupby("who")["correct"].cumsum(),
    }
    pd.DataFrame(rows).to_csv("subjects.csv", index=False)
    return "subjects.csv"


def gorilla(t, headings=None, zones=("fixation", "response_keyboard", "response_slider_endValue")):
    shared = {
        "Participant Public ID": "BLINDED",
        "Participant Private ID": "90" + t["who"].str[1:],
        "Trial Number": t["trial"],
        "display": t["practice"].map({True: "practice", False: "task"}),
        "ANSWER": t["stimulus"],
        "condition": t["condition"],
        "Correct": 0,
        "Incorrect": 1,
        "Timed Out": "",
    }
    screens = [
        {"Screen Name": "Screen 1", "Reaction Time": 500.1},
        {"Screen Name": "Screen 2", "Reaction Time": ms(t["decision_rt"])}
        | {"Response": t["response"], "Correct": t["correct"], "Incorrect": 1 - t["correct"]},
        {"Screen Name": "confidence", "Reaction Time": ms(t["confidence_rt"])}
        | {"Response": t["confidence"].astype(str)},
    ]
    tables = [
        pd.DataFrame(shared | s | {"Zone Type": z}) for s, z in zip(screens, zones, strict=True)
    ]
    text = by_screen(*tables).rename(columns=headings or {}).to_csv(index_label="Event Index")
    Path("task.csv").write_text(text + "END OF FILE\n")
    return "task.csv"


def gorilla_2(t):
    headings = {"Screen Name": "Screen", "Zone Type": "Response Type", "display": "Display"}
    headings |= {"ANSWER": "Spreadsheet: answer", "condition": "Spreadsheet: condition"}
    return gorilla(t, headings, ("continue", "response", "response"))


def qualtrics(t):
    main = t[~t["practice"]].assign(first=0.2)
    names = {"stimulus": "target", "response": "choice", "confidence": "conf"}
    names |= {"decision_rt": "time_Page Submit", "first": "time_First Click"}
    names |= {"confidence_rt": "conf_time_Page Submit", "condition": "condition"}
    wide = main.pivot(index="who", columns="trial", values=list(names))
    wide.columns = [f"{trial}_{names[name]}" for name, trial in wide.columns]
    wide = wide.rename_axis("ResponseId").reset_index().assign(Finished=True)
    notes = [[f"About {h}" for h in wide], [f'{{"ImportId":"{h}"}}' for h in wide]]
    pd.concat([pd.DataFrame(notes, columns=wide.columns), wide]).to_csv("survey.csv", index=False)
    return "survey.csv"


PROGRAMS = (
    *(psychopy, jspsych, jspsych_without_labels, eprime),
    *(opensesame, gorilla, gorilla_2, qualtrics),
)
