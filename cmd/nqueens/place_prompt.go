package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
	"example.com/nqueens/reference"
)

// ask prompts for what the flags leave open, repeating each question until its
// answer will do. It returns io.EOF if the input ends first.
func (e *exercise) ask(cmd *cobra.Command) error {
	questions := []struct {
		flag, text string
		accept     func(answer string) error
	}{
		{"", "How many queens?", func(answer string) (err error) {
			e.n, err = parseSize(answer, reference.MaxN)
			return err
		}},
		{"all", "Find one solution or all? (one, all)", func(answer string) error {
			word, err := matchAnswer(answer, "one", "all")
			e.all = word == "all"
			return err
		}},
		{"display", "Draw which boards? (0 none, 1 each solution, 2 every placement)", func(answer string) (err error) {
			e.display, err = matchAnswer(answer, displayNone, displaySolutions, displayPlacements)
			return err
		}},
		{"print", "Print which solutions? (none, first, all)", func(answer string) (err error) {
			e.print, err = matchAnswer(answer, printNone, printFirst, printAll)
			return err
		}},
	}
	input := bufio.NewScanner(cmd.InOrStdin())
	for _, question := range questions {
		for answered := cmd.Flags().Changed(question.flag); !answered; {
			answer, err := promptLine(cmd, input, question.text)
			if err != nil {
				cmd.PrintErrln()
				return err
			}
			if answer == "" {
				continue
			}
			if err = question.accept(answer); err != nil {
				cmd.PrintErrln(err)
			}
			answered = err == nil
		}
	}
	return nil
}

func promptLine(cmd *cobra.Command, input *bufio.Scanner, question string) (string, error) {
	cmd.PrintErr(question + " ")
	return stream.Await(cmd.Context(), func() (string, error) {
		if !input.Scan() {
			return "", cmp.Or(input.Err(), io.EOF)
		}
		return strings.TrimSpace(strings.TrimPrefix(input.Text(), "\ufeff")), nil
	})
}

// matchAnswer returns the word that begins with answer, in either letter case.
func matchAnswer[T ~string](answer string, choices ...T) (T, error) {
	for _, word := range choices {
		if strings.HasPrefix(string(word), strings.ToLower(answer)) {
			return word, nil
		}
	}
	return "", fmt.Errorf("the answer must be one of %s", strings.Join(words.Strings(choices), ", "))
}
