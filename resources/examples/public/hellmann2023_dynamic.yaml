# The same trials with their times: the dynamic models that Hellmann et al. (2023) compared.
name: hellmann2023_dynamic
data: hellmann2023/dataKonfMaskTime.csv
sources:
  - file: hellmann2023/dataKonfMaskTime.csv
    url: https://raw.githubusercontent.com/SeHellmann/SeqSamplingConfidenceModels/4d1c4681cd9aa8d6885a6dada36c6265adbb0a19/Exp1_KonfMaskTime/dataKonfMaskTime.csv
    sha256: 1d8e0751fa71af3c3824ce7c891e933b899b3a18bec079bbbde464e8a89fac89
    credit: experiment 1 of Hellmann, Zehetleitner and Rausch (2023), Psychological Review 130(6), doi:10.1037/rev0000411
    licence: none stated; the same trials are in the GPL packages statConfR and dynConfiR
# Only the columns that are named here are read, so age and gender reach no result.
columns:
  participant: participant
  stimulus: stimulus
  response: response
  confidence: Rating
  decision_rt: rt
rt_unit: s
confidence_scale: [-1, 1]
confidence_cuts: [-0.6, -0.2, 0.2, 0.6]      # five ratings, as in the paper
within: [SOA]                                # milliseconds from the grating to its mask
difficulty: {column: SOA, harder: lower}
one_response: true                           # one response gave choice and confidence
exclude: {min_rt: 0.3, rt_sd: 4}             # as in the paper
models:
  # Later models to try beside these: 2dsdt, dynavite and mtlnr.
  names: [2dsd, dynwev, ddconf, irm, irmt, pcrm, pcrmt]
  lapse: 0                                   # as in the paper; the default is 0.01
