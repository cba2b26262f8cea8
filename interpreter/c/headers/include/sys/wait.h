#also wait waitpid pid_t
