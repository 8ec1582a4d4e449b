package split

import (
	"container/list"
	"context"
	"sync"
)

type itemKind int

const (
	streamItem itemKind = iota // serves a whole phase
	stripItem
	lanesItem
)

type cacheKey struct {
	phase  *phase
	kind   itemKind
	strip  stripName
	colour colour
	panel  int
	rows   pool
}

type sized interface{ bytes() int64 }

// A cache lets workers share streams, strips and lanes. Items in use are paid for
// by their users; idle ones stay as long as they fit in the room that is left.
type cache struct {
	mu    sync.Mutex
	items map[cacheKey]*item
	idle  list.List // of *item, the longest unused first
	room  int64     // for more idle items
}

type item struct {
	key   cacheKey
	built chan struct{}
	value sized // nil if the build was cancelled
	users int
	place *list.Element // in idle
}

// fetch returns the item with a key, which it builds if nobody else has. The
// caller releases it after use.
func fetch[T sized](ctx context.Context, c *cache, key cacheKey, build func() (T, error)) (value T, release func(), err error) {
	for {
		it, isNew := c.use(key)
		if isNew {
			if value, err = build(); err == nil {
				it.value = value
			}
			c.finishBuild(it)
		}
		select {
		case <-it.built:
			if it.value != nil {
				return it.value.(T), func() { c.release(it) }, nil
			}
		case <-ctx.Done():
			c.release(it)
		}
		if err := ctx.Err(); err != nil {
			return value, nil, err
		}
	}
}

func (c *cache) use(key cacheKey) (it *item, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	it, found := c.items[key]
	if !found {
		it = &item{key: key, built: make(chan struct{})}
		c.items[key] = it
	}
	c.leaveIdle(it)
	it.users++
	return it, !found
}

func (c *cache) finishBuild(it *item) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if it.value == nil {
		delete(c.items, it.key)
	}
	close(it.built)
}

func (c *cache) release(it *item) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if it.users--; it.users == 0 && it.value != nil {
		it.place = c.idle.PushBack(it)
		c.room -= it.value.bytes()
		c.trim()
	}
}

func (c *cache) leaveIdle(it *item) {
	if it.place != nil {
		c.idle.Remove(it.place)
		c.room += it.value.bytes()
		it.place = nil
	}
}

func (c *cache) evict(it *item) {
	c.leaveIdle(it)
	delete(c.items, it.key)
}

func (c *cache) trim() {
	for c.room < 0 && c.idle.Len() > 0 {
		c.evict(c.idle.Front().Value.(*item))
	}
}

// resize gives idle items more room, or less.
func (c *cache) resize(change int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.room += change
	c.trim()
}

// drop evicts the idle items that no record will ask for again.
func (c *cache) drop(finished func(cacheKey) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, it := range c.items {
		if it.place != nil && finished(key) {
			c.evict(it)
		}
	}
}
