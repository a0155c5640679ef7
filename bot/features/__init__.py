"""One folder for each feature. `bot/app/features.py` lists them."""
