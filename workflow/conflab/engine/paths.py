"""Where each kind of result goes. The rules and the plan both fill in these patterns."""

STUDY = "results/{study}"
EXPERIMENT = STUDY + "/experiments/{experiment}"
VARIANT = EXPERIMENT + "/{variant}"

# Raw files lie outside results/, since they may identify people.
PUBLIC_FILE = "data/{file}"
SIMULATED_FILE = "data/demo/{file}"

ALL_TRIALS = EXPERIMENT + "/all_trials.csv"
LEFT_OUT = EXPERIMENT + "/left_out.csv"
TRIALS = EXPERIMENT + "/trials.csv"
EXCLUSIONS = EXPERIMENT + "/exclusions.csv"
EXCLUSION_SUMMARY = EXPERIMENT + "/exclusion_summary.csv"
CELL_MEANS = EXPERIMENT + "/cell_means.csv"
ANOVA = EXPERIMENT + "/anova.csv"
TUKEY = EXPERIMENT + "/tukey.csv"

SHARED_LOOKUPS = "cache/{family}.npy"
LOOKUPS = "cache/{study}/{experiment}/{variant}.npy"
SPLIT = "cache/{study}/{experiment}/{variant}/{step}/split.zip"
BATCH = "cache/{study}/{experiment}/{variant}/{step}/{batch}.pickle"
FITS = VARIANT + "/fits.csv"
COMPARISON = VARIANT + "/comparison.csv"
RECOVERY_FITS = VARIANT + "/recovery_fits.csv"
PARAMETER_RECOVERY = VARIANT + "/parameter_recovery.csv"
MODEL_RECOVERY = VARIANT + "/model_recovery.csv"

TABLE = STUDY + "/{table}.csv"
FIGURE_PDF = STUDY + "/figures/{figure}.pdf"
FIGURE_PNG = STUDY + "/figures/{figure}.png"
FIGURE_NUMBERS = STUDY + "/figures/{figure}.csv"
APA_MARKDOWN = STUDY + "/apa.md"
APA_LATEX = STUDY + "/apa.tex"

INDEX = "{root}/index.html"
PAGES = "{root}/report"
ARCHIVE = "{root}/archive.zip"
