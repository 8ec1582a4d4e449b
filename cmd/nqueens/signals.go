package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// signalContext returns a context that the first SIGINT, SIGTERM or SIGHUP cancels.
//
// Batch systems and shells repeat the last two, and that must not cut a last save short.
// Only a second SIGINT, which comes from a person, kills the process.
func signalContext() context.Context {
	causes := map[os.Signal]error{
		os.Interrupt:    withExit(exitInterrupt, errors.New("interrupted")),
		syscall.SIGTERM: withExit(exitTerminated, errors.New("terminated")),
	}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		causes[syscall.SIGHUP] = withExit(exitHangUp, errors.New("hung up"))
	}
	signals := make(chan os.Signal, len(causes))
	for s := range causes {
		signal.Notify(signals, s)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		for received := range signals {
			if cancel(causes[received]); received == os.Interrupt {
				signal.Reset(os.Interrupt)
			}
		}
	}()
	return ctx
}

// outliveReader keeps a write to a closed pipe from killing the process, as it would
// if the pipe is standard error. A log is not worth a count.
func outliveReader(write func()) {
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	defer signal.Stop(broken)
	write()
}
