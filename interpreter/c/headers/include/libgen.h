// The last part of a path, which it may change.
char *basename(char *path) {
    size_t end = path ? strlen(path) : 0;
    if (end == 0) return ".";
    while (end > 1 && path[end - 1] == '/') path[--end] = 0;
    char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}
// A path without its last part. It may change the path.
char *dirname(char *path) {
    char *last = basename(path);
    if (*last == '/') return last;
    if (!path || !strchr(path, '/')) return ".";
    while (last > path + 1 && last[-1] == '/') last--;
    *last = 0;
    return path;
}
