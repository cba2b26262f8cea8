#also size_t ssize_t off_t NULL
// A program here reaches no files. It can read stdin, and write stdout and stderr.
#unsupported open close read write lseek unlink access chdir getcwd dup dup2 pipe
// A program here cannot start or name processes.
#unsupported fork execl execlp execv execvp execve wait waitpid getpid getppid pid_t
// A program here cannot wait.
#unsupported sleep usleep pause alarm
// A program here gets memory from malloc. To try an allocator of your own, give it a large array.
#unsupported brk sbrk mmap munmap
