title: A toy <i>study</i>
question: Who came first?
source: poster
tables:
  claims:
    make: reader:claims
    from: {trials: experiments/1/trials, printed: resources/printed/toy.tsv}
  findings:
    make: reader:findings
    from: {trials: experiments/1/trials}
  ratings:
    make: reader:copy_of_trials
    from: {trials: experiments/1/trials}
    trial_level: true
  squares:
    make: reader:squares
    from: {trials: experiments/1/trials}
    columns: {value: The signed square}
figures:
  fig01:
    make: reader:means
    from: {cells: experiments/1/cell_means}
    caption: Mean *confidence* of each participant, as <b>bars</b>.
