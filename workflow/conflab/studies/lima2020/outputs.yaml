# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Confidence with three categories (Li & Ma, 2020)
citation: >-
  Li & Ma (2020). Confidence reports in decision-making with multiple alternatives violate the
  Bayesian confidence hypothesis. Nature Communications, 11, 2004. doi:10.1038/s41467-020-15581-6
order: 2
question: >-
  With three options, does confidence reflect the probability of being correct, or the lead of the
  best option over the runner-up?
source: slides
rests_on: The paper's own data, from three experiments, and its released code
lead_figure: fig04
background: >-
  People assigned a target dot to one of three clouds of dots, the categories, and rated their
  confidence from 1 to 4. The models share one observer, who measures the target with sensory noise,
  works out each category's probability, and reads those probabilities with a second noise, called
  Dirichlet noise. They differ in the rule for confidence. Max is the largest probability, as the
  Bayesian confidence hypothesis holds. Difference is its lead over the second largest. Entropy is
  high when the probabilities are concentrated. Ratio compares the two largest by division.
methods:
  - >-
    We worked from the authors' public data and code, and from slides about the paper, without its
    text. There are therefore conclusions to check, but no printed numbers. Neither the slides nor
    the code define Ratio; ours is one less the second largest probability over the largest.
  - >-
    Each rule is fitted to each participant by maximum likelihood, with three rating criteria, both
    noises and a lapse rate. We fit choice and rating together, the rating alone, and the choice
    alone. Every rule makes the same choices, so the last compares only the sources of noise. The
    further models drop one noise, or replace probabilities by distances; their definitions are
    ours.
  - >-
    Models are compared by the Akaike and Bayesian information criteria (AIC and BIC), summed over
    participants; lower is better. One rule beats another if the 95% interval of their difference
    lies above zero, and otherwise they tie. The four rules have equally many parameters, so the two
    criteria give the same differences.
labels:
  variant:
    joint: Choice and confidence
    confidence_only: Confidence alone
    choice_only: Choices alone
    further: Simpler observers and heuristics
  study: {comay2023: Comay et al., lima2020: Li & Ma}

tables:
  predictions:
    title: Data and the rules' predictions
    each: variant
    variants: [joint]
    make: tables.predictions:predictions
    models: true
    from:
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
    caption: >-
      Confidence and choices by the target's position, in the data and under each fitted rule.
    columns:
      model: The rule, or the data
      configuration: The layout of the three categories
      x: The target's horizontal position, in pixels
      y: Its vertical position, where that matters
      measure: Mean confidence, or the share of choices of a category
      mean: Mean across participants
      sem: Its standard error
      n: Participants
  all_models:
    title: The four rules beside simpler observers
    each: experiment
    make: tables.comparisons:all_models
    from: {fits: ["experiments/{experiment}/joint/fits", "experiments/{experiment}/further/fits"]}
    settings: {reference: fits.joint.reference}
    caption: >-
      The main and the further models in one comparison, since all are fitted to choice and rating.
    columns:
      criterion: The criterion; lower is better
      model: The model
      reference: The model that it is set against
      n: Participants
      total: The criterion, summed over participants
      difference: That sum less the reference's
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      winners: Participants whom it fits best; ties are shared
      log_likelihood: The log-likelihood, summed over participants
      mean_difference: The difference for the average participant
      sem_difference: Its standard error
      frequency: The model's estimated share of the population
      exceedance: The probability that it is the commonest model
      protected_exceedance: The same, allowing that all may be equally common
      same_as: The models that fit everyone as this one does
      note: Why there is no comparison, if there is none
      above_best: The summed criterion less the best model's
      above_best_low: Lower limit of that gap's 95% interval
      above_best_high: Upper limit of that gap's 95% interval
  pooled_recovery:
    title: Recovery of the rules, over all experiments
    make: tables.comparisons:pooled_recovery
    from: {refits: recovery_fits}
    caption: >-
      The share of simulated data sets that each rule wins by AIC, with the experiments' data sets
      pooled. Each experiment alone has too few to say much.
    columns:
      generating_model: The rule that made the data
      model: The rule that was fitted
      n: Simulated data sets
      share: The share of them that the fitted rule wins
      ci_low: Lower limit of that share's 95% interval
      ci_high: Upper limit of that share's 95% interval
      mean_aic_difference: Its mean AIC less that of the generating rule
  both_papers:
    title: The best rule in both papers
    make: tables.comparisons:both_papers
    from:
      duds:
        - ../comay2023/experiments/1/trial_level/fits
        - ../comay2023/experiments/2/trial_level/fits
        - ../comay2023/experiments/3/trial_level/fits
        - ../comay2023/experiments/4/trial_level/fits
        - ../comay2023/experiments/5/trial_level/fits
      relations:
        - ../comay2023/experiments/1/trial_level/related_rules
        - ../comay2023/experiments/2/trial_level/related_rules
        - ../comay2023/experiments/3/trial_level/related_rules
        - ../comay2023/experiments/4/trial_level/related_rules
        - ../comay2023/experiments/5/trial_level/related_rules
      categories: &joint_fits "experiments/*/joint/fits"
    show: true
    caption: Each rule against the best one by summed AIC, in the eight experiments of both papers.
    columns:
      study: The paper
      model: The rule
      verdict: Whether it is the best, tied with the best, or worse
      reference: The best rule
      n: Participants
      difference: Summed AIC less the best rule's
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      mean_difference: The same for each participant, on average
      winners: Participants whom it fits best; ties are shared
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      winners: both_papers
      comparison: comparison
      all_models: all_models
      predictions: predictions
      recovery: pooled_recovery
      claims: claims
  claims:
    title: The slides' conclusions, checked
    make: tables.claims:claims
    from: {printed: resources/printed/lima2020.tsv, comparison: comparison}

figures:
  fig01:
    title: The task and its layouts
    make: figures.sketches:task_and_configurations
    seeded: true
    caption: >-
      A display (a) and the rating (b), and the eight configurations of the three categories, as
      centres and one standard deviation (c to j). Colours are not those on screen.
  fig02:
    title: The observer and the rules for confidence
    make: figures.sketches:observer_and_rules
    settings: {rules: fits.joint.models}
    seeded: true
    caption: >-
      The observer measures the target (a), computes a posterior (b), and reads it out with little
      (c) or much (d) noise; dots are draws, coloured by the choice. Below, each rule's raw
      confidence over all readouts.
  fig03:
    title: Confidence by the target's position, experiment 1
    make: figures.positions:confidence_along_line
    from: {predictions: experiments/1/joint/predictions}
    caption: >-
      Experiment 1. Mean confidence against the target's horizontal position, in bins of 20 pixels,
      with each rule's fit. Means and standard errors across participants.
  fig04:
    title: Each rule against Difference, person by person
    make: figures.comparisons:differences_by_participant
    from: {fits: *joint_fits}
    with: {reference: difference}
    caption: >-
      Each participant's AIC under each rule, less that under Difference; positive values favour
      Difference. Black points are means and standard errors.
  fig05:
    title: Maps of confidence, experiment 2
    make: figures.positions:confidence_maps
    from: {predictions: experiments/2/joint/predictions}
    caption: >-
      Experiment 2. Mean confidence over the target's position, in the data and under each rule's
      fit, smoothed alike with a Gaussian of 12 pixels. White dots are the categories' centres.
  experiment3:
    title: Confidence by the target's position, experiment 3
    make: figures.positions:confidence_along_line
    from: {predictions: experiments/3/joint/predictions}
    caption: >-
      Experiment 3, which drew targets from the categories and gave feedback. Mean confidence
      against the target's horizontal position, with each rule's fit. Means and standard errors
      across participants.
  choices:
    title: Choices and their fit
    make: figures.positions:choices
    from: {first: experiments/1/joint/predictions, third: experiments/3/joint/predictions}
    with: {model: difference}
    caption: >-
      The share of choices of each category against the target's position, with the joint fit of
      the Difference rule, in experiments 1 (a to d) and 3 (e to h). Means and standard errors
      across participants. Triangles are the categories' centres.
  other_criteria:
    title: Other ways to compare the models
    make: figures.comparisons:other_criteria
    from: {comparison: comparison}
    caption: >-
      The comparison by BIC (a to c) and on confidence alone (d to f). All rules make the same
      choices, so fits to choices alone compare the sources of noise (g to i).
  further_models:
    title: Simpler observers and heuristics
    make: figures.comparisons:further_models
    from: {comparison: all_models}
    caption: >-
      The four rules with both noises and with one, and three heuristics that use distances. The
      further models follow our own definitions, not the paper's.
  recovery:
    title: Recovery of parameters and rules
    make: figures.comparisons:recovery
    from: {refits: recovery_fits, confusion: pooled_recovery}
    caption: >-
      Estimates against the values that generated the data (a to f), and how often each rule wins on
      data simulated from each rule, with 95% intervals (g). All panels pool the three experiments.
      Precision and lapse rate are on logarithmic axes.
  both_papers:
    title: The best rule in both papers
    make: figures.comparisons:both_papers
    from: {winners: both_papers}
    caption: >-
      Which rule wins in each experiment of both papers, from trial-level fits of an observer who
      knows its noise. With three alternatives and free criteria, three rules are the same as Max.
      A rule is tied with the best if the 95% interval of their difference includes zero, or if the
      design makes the two one model.
