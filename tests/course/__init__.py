"""The notebooks of the course: running them, and saving their outputs."""
