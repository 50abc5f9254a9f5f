"""What a check is, and the one runner. It knows no checker: `app/checkers.py` lists them."""
