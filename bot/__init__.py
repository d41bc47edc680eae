import os

# The computer players' networks are too small to gain from numpy's threads, which spin between products and
# would take CPU from the tables. numpy reads this as it loads, so it is set before any module here loads it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
