"""Stackbook behind a real JupyterHub."""
