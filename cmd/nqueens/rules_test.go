package main

import (
	"testing"

	"github.com/spf13/pflag"
)

// A rule that names a flag which its command lacks panics once it is reached. The scripts in testdata test
// what the rules say.
func TestRulesNameOnlyCommandsAndFlagsThatExist(t *testing.T) {
	for name, rules := range flagRules {
		cmd, _, err := newRootCommand().Find([]string{name})
		if err != nil {
			t.Fatal(err)
		}
		cmd.Flags().VisitAll(func(first *pflag.Flag) {
			cmd.Flags().VisitAll(func(second *pflag.Flag) {
				first.Changed, second.Changed = true, true
				_ = rules(commandLine{cmd, nil})
				first.Changed, second.Changed = false, false
			})
		})
		if err := rules(commandLine{cmd, nil}); err != nil && name != "trials" { // which needs --method
			t.Errorf("%s without flags: %v", name, err)
		}
	}
}
