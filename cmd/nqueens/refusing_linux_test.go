package main

import (
	"log"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

func init() { programs["refusing"] = refusing }

// refusing is the program "refusing flock|chmod ERRNO COMMAND...". It runs a command in which that kind of
// system call always fails with the given error number, as it does on some file systems.
func refusing() {
	calls := map[string][]uint32{
		"flock": {unix.SYS_FLOCK},
		"chmod": {unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2},
	}[os.Args[1]]
	errno, _ := strconv.Atoi(os.Args[2])
	// This is a seccomp filter. It loads the number of the call, and compares it with each of ours in turn.
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, call := range calls {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)})
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}

	runtime.LockOSThread() // the filter binds only this thread, and the program that replaces it
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		log.Fatal(err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		log.Fatal(errno)
	}
	path, _ := exec.LookPath(os.Args[3])
	log.Fatal(unix.Exec(path, os.Args[3:], os.Environ()))
}
