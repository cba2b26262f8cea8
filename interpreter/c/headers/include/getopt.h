// The argument of the option that getopt last gave.
char *optarg;
// The index of the next argument that getopt looks at.
int optind = 1;
// Whether getopt prints its complaints.
int opterr = 1;
// The option that getopt last complained of.
int optopt;
// An option with a long name. Unless flag is NULL, val is stored there and getopt_long gives 0.
struct option {
    const char *name;
    int has_arg, *flag, val;
};
// A value of has_arg.
#define no_argument 0
#define required_argument 1
#define optional_argument 2
// The letter of the next option, or -1 once optind is at the rest. A ':' marks an argument.
int getopt(int argc, char *const argv[], const char *letters) {
    return getopt_long(argc, argv, letters, NULL, NULL);
}
// As getopt, with options such as --name=value too.
int getopt_long(int argc, char *const argv[], const char *letters, const struct option *options,
                int *found) {
    char **words = (char **)argv;
    int stops_early = *letters == '+';
    letters += stops_early;
    optarg = NULL;
    if (optind == 0) optind = 1, __option_letter = NULL;
    if (optind == 1) __operands = 0;
    if (!__option_letter || !*__option_letter) {
        // Options that were read move in front of the operands before them, which so end up last.
        for (; __operands && __operands_end < optind; __operands_end++) {
            char **first = words + __operands_end - __operands, *option = words[__operands_end];
            memmove(first + 1, first, __operands * sizeof *words);
            *first = option;
        }
        while (!stops_early && optind < argc && (words[optind][0] != '-' || !words[optind][1]))
            optind++, __operands++;
        __operands_end = optind;
        char *word = optind < argc ? words[optind] : "";
        int is_end_mark = !strcmp(word, "--");
        if (is_end_mark) {
            memmove(words + optind - __operands + 1, words + optind - __operands, __operands * sizeof *words);
            words[optind++ - __operands] = word;
        }
        if (is_end_mark || word[0] != '-' || !word[1]) {
            optind -= __operands;
            __operands = 0;
            return -1;
        }
        if (options && word[1] == '-') return __long_option(argc, words, *letters == ':', options, found);
        __option_letter = word + 1;
    }
    char letter = *__option_letter++, *rest = __option_letter;
    const char *known = letter == ':' ? NULL : strchr(letters, letter);
    int complains = opterr && *letters != ':';
    if (!*rest || (known && known[1] == ':')) optind++, __option_letter = NULL;
    if (!known) {
        if (complains) fprintf(stderr, "%s: invalid option -- '%c'\n", words[0], letter);
        optopt = letter;
        return '?';
    }
    if (known[1] == ':' && *rest) {
        optarg = rest;
    } else if (known[1] == ':' && known[2] != ':') {
        if (optind < argc) return optarg = words[optind++], letter;
        if (complains) fprintf(stderr, "%s: option requires an argument -- '%c'\n", words[0], letter);
        optopt = letter;
        return *letters == ':' ? ':' : '?';
    }
    return letter;
}
int __long_option(int argc, char **words, int is_quiet, const struct option *options, int *found) {
    char *name = words[optind++] + 2;
    size_t length = strcspn(name, "=");
    const struct option *option = NULL;
    int matches = 0;
    for (const struct option *each = options; each->name && matches >= 0; each++)
        if (!strncmp(each->name, name, length)) option = each, matches = each->name[length] ? matches + 1 : -1;
    const char *complaint = NULL;
    int is_unknown = !option || matches > 1, lacks_argument = 0;
    if (!option) complaint = "%s: unrecognized option '--%s'\n";
    else if (matches > 1) complaint = "%s: option '--%s' is ambiguous\n";
    else if (name[length] && !option->has_arg) complaint = "%s: option '--%s' doesn't allow an argument\n";
    else if (name[length]) optarg = name + length + 1;
    else if (option->has_arg == required_argument && optind < argc) optarg = words[optind++];
    else if (option->has_arg == required_argument) complaint = "%s: option '--%s' requires an argument\n", lacks_argument = 1;
    if (complaint) {
        if (opterr && !is_quiet) fprintf(stderr, complaint, words[0], is_unknown ? name : option->name);
        optopt = is_unknown ? 0 : option->val;
        return is_quiet && lacks_argument ? ':' : '?';
    }
    if (found) *found = option - options;
    if (option->flag) *option->flag = option->val;
    return option->flag ? 0 : option->val;
}
// The rest of a word of options, and how many operands have been passed over before which index.
char *__option_letter;
int __operands;
int __operands_end;
