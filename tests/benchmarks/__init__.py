"""Measurements of speed, which CI does not run. `run`, beside this file, makes them."""
