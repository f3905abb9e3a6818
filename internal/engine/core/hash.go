package core

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/google/uuid"
)

// Mix folds words into a hash. The first is scrambled too, or small pairs such
// as (1, 2) and (2, 1) would collide.
func Mix(first uint64, words ...uint64) uint64 {
	h := scramble(first)
	for _, word := range words {
		h = scramble(h ^ word)
	}
	return h
}

// scramble is one step of SplitMix64.
func scramble(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func (k Key) Hash() uint64 {
	return Mix(0, uint64(k.Entity), k.Seq, uint64(k.Action), uint64(k.Target), uint64(k.Occurrence))
}

// nested is the occurrence number of the nth thing that follows from k.
func (k Key) nested(n uint64) uint32 { return uint32(Mix(k.Hash(), n)) }

// roll returns a number below n, or any number if n is 0. It depends on
// nothing but its arguments and the seed, so one roll never shifts another.
func (w *World) roll(key Key, salt, n uint64) uint64 {
	h := Mix(w.Seed, key.Hash(), salt)
	if n == 0 {
		return h
	}
	return h % n
}

// prefixOf derives a prefix from the seed, one way: clients see prefixes and must not learn the seed.
func (w *World) prefixOf(id EntityID) Prefix {
	var input [12]byte
	binary.LittleEndian.PutUint64(input[:], w.Seed)
	binary.LittleEndian.PutUint32(input[8:], uint32(id))
	sum := sha256.Sum256(input[:])
	return PrefixFrom(uuid.UUID(sum[:16]))
}

// PrefixFrom takes the start of id and marks it as version 8, the UUID layout left to applications.
func PrefixFrom(id uuid.UUID) Prefix {
	p := Prefix(id[:len(Prefix{})])
	p[6] = p[6]&0x0f | 0x80
	p[8] = p[8]&0x3f | 0x80
	return p
}
