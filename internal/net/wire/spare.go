package wire

import (
	"sync"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// spareBaselines are kept by how many effects they have room for, since those are most of a
// player's memory. All rooms share them, so that the one at hand is in the cache.
var spareBaselines [17]sync.Pool

func sparesFor(effects int) *sync.Pool { return &spareBaselines[min(effects, len(spareBaselines)-1)] }

// takeBaseline returns one with room for an effect more, which an event may imply.
func takeBaseline(effects int) *baseline {
	if b, ok := sparesFor(effects + 1).Get().(*baseline); ok {
		return b
	}
	b := new(baseline)
	b.state.Effects = make([]core.Effect, 0, effects+1)
	return b
}

// release gives b to any room, so nothing may refer to it afterwards.
func (b *baseline) release() { sparesFor(cap(b.state.Effects)).Put(b) }
