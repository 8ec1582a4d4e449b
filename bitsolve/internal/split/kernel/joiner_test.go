package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func eachJoiner(t *testing.T, test func(t *testing.T, j Joiner, random *rand.Rand)) {
	t.Helper()
	for _, set := range testedSets {
		t.Run(set.Name, func(t *testing.T) { test(t, set.NewJoiner(), rand.New(rand.NewPCG(1, 2))) })
	}
}

// randomWords have any names, and use each diagonal with a chance of 2^-rarity.
func randomWords(random *rand.Rand, length, rarity int) []Word {
	words := make([]Word, length)
	for i := range words {
		diagonals := ^Word(0)
		for range rarity {
			diagonals &= Word(random.Uint64())
		}
		words[i] = diagonals<<NameBits | Word(random.UintN(1<<NameBits))
	}
	return words
}

func sameInAnyOrder(x, y []Word) bool {
	return slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y)))
}

func TestDivideAndSpare(t *testing.T) {
	eachJoiner(t, func(t *testing.T, j Joiner, random *rand.Rand) {
		for trial := range 400 {
			length, diagonal := trial%70, uint(NameBits+trial%(64-NameBits))
			words := randomWords(random, length+Slack, random.IntN(4))
			var users, others []Word
			for _, w := range words[:length] {
				if w>>diagonal&1 != 0 {
					users = append(users, w)
				} else {
					others = append(others, w)
				}
			}
			// The room is filled backwards, so the words before it show whether that goes too far.
			list, before := guarded(t, words)[:length], randomWords(random, Slack, 1)
			memory := guarded(t, append(slices.Clone(before), words...))
			room := memory[Slack:]
			if spared := j.Spare(list, room, diagonal); !sameInAnyOrder(room[len(room)-spared:], others) || !slices.Equal(list, words[:length]) {
				t.Fatalf("%d words: %d are spared, want %d, or other ones", length, spared, len(others))
			}
			if moved := j.Divide(list, room, diagonal); !sameInAnyOrder(room[len(room)-moved:], users) || !sameInAnyOrder(list[:length-moved], others) {
				t.Fatalf("%d words: %d are moved, want %d, or other ones", length, moved, len(users))
			}
			if !slices.Equal(memory[:Slack], before) {
				t.Fatalf("%d words: something is written before the room", length)
			}
		}
	})
}

func TestMeetWeighsEveryPairThatFits(t *testing.T) {
	eachJoiner(t, func(t *testing.T, j Joiner, random *rand.Rand) {
		const names = 1 << NameBits
		weights := Weights{guarded(t, make([]uint16, 4*names)), guarded(t, make([]uint64, 4*names))}
		plain, withFits := make([]uint64, 4*names), 0
		for trial := range 300 {
			lanes, length, rarity := 1+random.IntN(Lanes), random.IntN(MaxMeeting+1), 1+random.IntN(3)
			if trial < 3 { // every pair fits, which fills every buffer
				lanes, length, rarity = Lanes-trial, MaxMeeting, 64
			}
			for i := 1; i < len(plain) && trial <= 1; i++ {
				// The first trial has the greatest weights, and all later ones have a mixture.
				plain[i] = 1<<WeightBits - 1
				if trial == 1 {
					plain[i] = [...]uint64{Heavy - 1, Heavy, plain[i], random.Uint64N(Heavy), random.Uint64N(plain[i])}[random.IntN(5)]
				}
				weights.Narrow[i], weights.Wide[i] = uint16(min(plain[i], Heavy)), plain[i]*min(plain[i]/Heavy, 1)
			}
			block := Side{guarded(t, randomWords(random, lanes+Slack, rarity))[:lanes], uint32(trial % 2), uint32(1 + 2*(trial%2))}
			stream := Side{guarded(t, randomWords(random, length+Slack, rarity))[:length], 1 - block.Start, 4 - block.Step}
			first := uint(NameBits + trial%(64-NameBits+1))
			var want uint64
			var wantFits int
			for _, lane := range block.Words {
				for _, streamed := range stream.Words {
					if (lane&streamed)>>first == 0 {
						want, wantFits = want+plain[1+lane%names*Word(block.Step)+streamed%names*Word(stream.Step)], wantFits+1
					}
				}
			}
			// Several meetings, so that one has the weights of another to add, and the sum can pass 64 bits.
			const meetings = 3
			j.Begin(weights)
			j.Slice(block, first)
			for range meetings {
				j.Meet(stream)
			}
			high, low := bits.Mul64(want, meetings)
			if got, want := j.End(), (Total{meetings * int64(wantFits), high, low}); got != want {
				t.Fatalf("%d lanes and %d words: got %+v, want %+v", lanes, length, got, want)
			}
			withFits += min(wantFits, 1)
		}
		if withFits < 150 {
			t.Errorf("only %d meetings had a fit", withFits)
		}
	})
}

// One pair has the last weight. The other shares only a diagonal that the tables do not cover, so it gets the index 0.
func TestMeetReadsNothingOutsideTheWeights(t *testing.T) {
	eachJoiner(t, func(t *testing.T, j Joiner, _ *rand.Rand) {
		for _, narrow := range [][]uint16{guardedBefore[uint16](t, 2), guarded(t, make([]uint16, 2))} {
			narrow[1] = 7
			words := append(make([]Word, 0, 2+Slack), 1<<63, 0)
			j.Begin(Weights{Narrow: narrow})
			j.Slice(Side{words[:1], 1, 1}, NameBits)
			j.Meet(Side{words, 0, 1})
			if got, want := j.End(), (Total{Fits: 1, Low: 7}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	})
}

// A block meets a stream with about as many fits as at n = 29 with 17 queens.
func BenchmarkJoiners(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(length int) []Word {
		words := randomWords(random, length+Slack, 1)
		for i := range words {
			words[i] &= 1<<(NameBits+16) - 1
		}
		return words[:length]
	}
	list, copied, room := words(Lanes), words(Lanes), words(Lanes+Slack)
	stream, weights := words(MaxMeeting), Weights{Narrow: make([]uint16, 2<<NameBits)}
	for _, set := range testedSets {
		j := set.NewJoiner()
		for _, loop := range []struct {
			name string
			run  func()
		}{
			{"Divide", func() { copy(copied, list); j.Divide(copied, room, NameBits) }},
			{"Spare", func() { j.Spare(list, room, NameBits) }},
			{"Slice", func() { j.Slice(Side{list, 1, 1}, NameBits) }},
			{"Meet", func() { j.Meet(Side{stream, 0, 1}) }},
		} {
			b.Run(loop.name+"/"+set.Name, func(b *testing.B) {
				j.Begin(weights)
				j.Slice(Side{list, 1, 1}, NameBits)
				for b.Loop() {
					loop.run()
				}
			})
		}
	}
}
