package stream

import (
	"os"

	"golang.org/x/sys/unix"
)

// roomInPipe returns about how many bytes a pipe would take at once without blocking, or 0 if the file is no pipe.
func roomInPipe(file *os.File) (room int) {
	raw, err := file.SyscallConn()
	if err != nil {
		return 0
	}
	_ = raw.Control(func(fd uintptr) {
		capacity, sizeErr := unix.FcntlInt(fd, unix.F_GETPIPE_SZ, 0)
		unread, unreadErr := unix.IoctlGetInt(int(fd), unix.TIOCINQ)
		if sizeErr == nil && unreadErr == nil {
			room = capacity - unread
		}
	})
	return room
}
