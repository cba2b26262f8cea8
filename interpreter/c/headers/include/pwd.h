#also sys/types.h size_t
// What is known of a user.
struct passwd {
    char *pw_name, *pw_passwd;
    uid_t pw_uid;
    gid_t pw_gid;
    char *pw_gecos, *pw_dir, *pw_shell;
};
// A program here has no user.
#unsupported *getpwuid *getpwnam *getpwent setpwent endpwent
