#also sys/types.h size_t
// The name of something that processes share.
typedef int key_t;
// A key, an option or a command.
#define IPC_PRIVATE 0
#define IPC_CREAT 01000
#define IPC_EXCL 02000
#define IPC_NOWAIT 04000
#define IPC_RMID 0
// A program here has no other process to share with.
#unsupported ftok shmget *shmat shmdt shmctl semget semop semctl msgget msgsnd msgrcv msgctl
