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
		syscall.SIGHUP:  withExit(exitHangUp, errors.New("hung up")),
	}
	signals := make(chan os.Signal, len(causes))
	for s := range causes {
		// SIGHUP is ignored under nohup, and SIGINT in a job that a script starts with &. Asking to be
		// notified would switch them on again. Go never keeps an ignored SIGTERM.
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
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
