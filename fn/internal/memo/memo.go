// Package memo remembers the results of slow, pure computations in bounded
// memory.
package memo

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"sync"
)

// A Key stands for the inputs of a computation.
type Key [sha256.Size]byte

// The salt keeps a Key from being a fingerprint of a password that means
// anything outside this process.
var salt = rand.Text()

// KeyOf returns the key of these inputs.
func KeyOf(inputs ...string) Key {
	b := append(make([]byte, 0, 256), salt...)
	for _, in := range inputs {
		b = append(binary.AppendUvarint(b, uint64(len(in))), in...)
	}
	return sha256.Sum256(b)
}

// A Cache keeps two generations of entries, and forgets the older when the
// newer is full. Values must not point into a request, or they would keep
// all of it alive.
type Cache[V any] struct {
	mu         sync.Mutex
	generation int
	used       int
	young, old map[Key]sized[V]
}

type sized[V any] struct {
	value V
	size  int
}

// entryOverhead approximates the bytes that a map spends on an entry.
const entryOverhead = 128

// New returns a cache of about this many bytes.
func New[V any](bytes int) *Cache[V] {
	return &Cache[V]{generation: bytes / 2, young: map[Key]sized[V]{}}
}

// Get returns a remembered value.
func (c *Cache[V]) Get(k Key) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.young[k]
	if !ok {
		if e, ok = c.old[k]; ok {
			c.put(k, e)
		}
	}
	return e.value, ok
}

// Put remembers a value that takes about size bytes.
func (c *Cache[V]) Put(k Key, v V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(k, sized[V]{value: v, size: size + entryOverhead})
}

func (c *Cache[V]) put(k Key, e sized[V]) {
	if c.used+e.size > c.generation {
		c.young, c.old, c.used = map[Key]sized[V]{}, c.young, 0
	}
	c.young[k] = e
	c.used += e.size
}
