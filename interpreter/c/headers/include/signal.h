// A program here receives no signals. A bad pointer stops it with a report instead.
#unsupported signal raise kill sigaction
