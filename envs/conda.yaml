# conda env create -f envs/conda.yaml && conda activate conflab && pip install --no-deps -e .
name: conflab
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pip:
      - --requirement requirements.lock
