package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// skipFlags holds --skip and --skip-confirmed.
//
// Each takes several files, as in "--skip *.ckpt". But pflag gives a flag only the first, and takes the
// others for arguments of the command. So each flag notes how many arguments came before it.
type skipFlags struct {
	held, confirmed []string
	uses            []skipUse
}

// A skipUse is one appearance of either flag.
type skipUse struct {
	files      *[]string
	argsBefore int
}

type skipValue struct {
	all   *skipFlags
	files *[]string
	flags *pflag.FlagSet
}

func (v skipValue) Type() string   { return "FILE..." }
func (v skipValue) String() string { return "" }

func (v skipValue) Set(path string) error {
	if path == "" {
		return errors.New("needs a file name")
	}
	*v.files, v.all.uses = append(*v.files, path), append(v.all.uses, skipUse{v.files, v.flags.NArg()})
	return nil
}

func (f *skipFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(skipValue{f, &f.held, flags}, "skip", "leave out the records that these checkpoints hold")
	flags.Var(skipValue{f, &f.confirmed, flags}, "skip-confirmed", "leave out only the records that these checkpoints confirm, to finish a second count")
}

// takeFiles gives each argument after the first to the last flag before it. It returns the arguments that are left.
func (f *skipFlags) takeFiles(args []string) ([]string, error) {
	if len(args) == 0 || f.uses == nil {
		return args, nil
	}
	if len(args) > 1 && f.uses[0].argsBefore != 1 {
		return nil, errors.New("give N first and alone, as in: nqueens count 20 --skip a.ckpt b.ckpt")
	}
	end := len(args)
	for i := len(f.uses) - 1; i >= 0 && end > 1; i-- {
		use := f.uses[i]
		*use.files, end = append(*use.files, args[use.argsBefore:end]...), use.argsBefore
	}
	if !shellExpandsWildcards {
		f.held, f.confirmed = stream.ExpandWildcards(f.held), stream.ExpandWildcards(f.confirmed)
	}
	return args[:1], nil
}
