package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/play"
)

type playCommand struct {
	commonFlags
	puzzle puzzleFlags
	port   positiveInt // 0 until set: any that is free
}

func newPlayCommand() *cobra.Command {
	c := new(playCommand)
	cmd := &cobra.Command{
		Use:   "play [N]",
		Short: "Serve a board to play on, with hints, in your browser",
		Long: fmt.Sprintf(`Serve one page with a board to play on, and print its address.

Place queens, solve puzzles, and ask how many solutions lie behind each square. Or watch
backtracking and the randomised methods, with a sentence for each step. N is from %d to
%d, and 8 by default. The page works offline, and only this machine can reach it, or a
port that you forward to it. Ctrl-C ends it.`, play.MinN, play.MaxN),
		Example: `  nqueens play
  nqueens play 12 --port 8080
  nqueens generate 9 | nqueens play --puzzle -`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	cmd.Flags().Var(&c.port, "port", "port to listen on (default: a free one)")
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *playCommand) run(cmd *cobra.Command, args []string) error {
	ctx := c.start(cmd)
	if len(args) == 0 && !cmd.Flags().Changed("puzzle") {
		args = []string{"8"}
	}
	if c.threads > bitsolve.MaxThreads {
		return fmt.Errorf("threads must be from 1 to %d", bitsolve.MaxThreads)
	}
	p, n, err := c.puzzle.loadOrSize(cmd, &c.Env, args, play.MaxN)
	if err == nil && p == nil {
		p, err = puzzle.New(n)
	}
	if err != nil {
		return err
	}
	server, err := play.Listen(p, int(c.port), int(c.threads))
	if err != nil {
		return err
	}
	if err := c.Answer(nil, server.URL()); err != nil {
		return err
	}
	c.Notef("open that in a browser; Ctrl-C ends it")
	return server.Serve(ctx)
}
