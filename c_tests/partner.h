// A second process, and a socket pair to talk to it. It must be started before the library opens a device.

#ifndef C_TESTS_PARTNER_H
#define C_TESTS_PARTNER_H

#include <stdbool.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int partner_socket;
static pid_t partner;

// Returns true in the new process.
static inline bool fork_partner(void) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets) != 0 || (partner = fork()) < 0) {
        abort();
    }
    partner_socket = sockets[partner == 0];
    close(sockets[partner != 0]);
    return partner == 0;
}

static inline void tell(const void *message, size_t size) {
    if (write(partner_socket, message, size) != (ssize_t)size) {
        exit(3);
    }
}

static inline void hear(void *message, size_t size) {
    if (read(partner_socket, message, size) != (ssize_t)size) {
        exit(3);
    }
}

// Returns once the other process has come to its own call.
static inline void meet(void) {
    char token = 0;
    tell(&token, 1);
    hear(&token, 1);
}

// 0 if it exited with 0.
static inline int await_partner(void) {
    int status = -1;
    waitpid(partner, &status, 0);
    return status;
}

#endif
