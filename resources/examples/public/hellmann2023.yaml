# Real trials. Sixteen people saw a masked grating, and reported its orientation and their confidence.
name: hellmann2023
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
confidence_cuts: [-0.75, -0.25, 0.25, 0.75]  # five ratings, as in statConfR's copy of these trials
within: [SOA]                                # milliseconds from the grating to its mask
difficulty: {column: SOA, harder: lower}
