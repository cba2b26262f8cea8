struct plugin {
    const char *name;
    int (*apply)(int);
};

int unrelated(int);
