"""What the end-to-end tests share: the program, a kernel behind a real client, and JupyterLab."""
