"""Reports, worksheets and certificates.

`build.py` works out the numbers, one child at a time. A period's counts come from SQL, only its last 4 weeks are read
answer by answer, and the past comes from snapshots of the learner model. `pages.py` words the numbers as the blocks of
`document.py`, which the `writers` lay out. A new format is a writer and an entry in `formats.py`.
"""
