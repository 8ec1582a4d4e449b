package tally

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// maxFileSize has room for several counts of n = 31, which has the most records.
const maxFileSize = 256 << 20

// Load reads a checkpoint file. It needs no lock: a file is only ever replaced whole.
func Load(path string) (*Tally, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a checkpoint: not a regular file", path)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s: not a checkpoint: larger than %d MiB", path, maxFileSize>>20)
	}
	var data []byte
	err := outwait(sharingPatience(), func() (err error) {
		data, err = os.ReadFile(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	t, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Resume is Load for a file that must be of this n and shard, or not exist yet.
func Resume(path string, n int, shard Shard) (*Tally, error) {
	switch t, err := Load(path); {
	case errors.Is(err, fs.ErrNotExist):
		return New(n, shard), nil
	case err != nil:
		return nil, err
	case t.N != n:
		return nil, OtherSizeError(path, t.N, n)
	case t.Shard != shard:
		return nil, fmt.Errorf("%s: a checkpoint for shard %s, not %s", path, t.Shard, shard)
	default:
		return t, nil
	}
}

// OtherSizeError refuses a file that is for another n than the one wanted.
func OtherSizeError(path string, found, wanted int) error {
	return fmt.Errorf("%s: a checkpoint for n = %d, not %d", path, found, wanted)
}
