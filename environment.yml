name: mastermind-kurs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.14
  - beautifulsoup4>=4.13
  - cattrs>=24.1
  - charset-normalizer>=3.4
  - click>=8.1
  - filelock>=3.12
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyter_client>=8.10
  - jupyterlab>=4.4,<5
  - mammoth>=1.11,<2
  - markdown-it-py>=3
  - nbgrader>=0.9.5,<0.10
  - numpy>=1.26
  - openpyxl>=3.1
  - platformdirs
  - rich>=13
  - striprtf>=0.0.29
  - pip
  - pip:
      - --only-binary=:all:
      - --editable .
