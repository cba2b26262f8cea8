#also math.h complex.h
