package server

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/prefetch"
)

// prefetch asks the processor for what every tick reads, one level of pointers at a time.
func (r *Room) prefetch() {
	world := (*core.Sealed)(r.world).Open()
	prefetch.Value(r)
	prefetch.Value(world)
	prefetch.Value(r.replicator)
	prefetch.Value(r.recorder)
	players := prefetch.Few(r.players)
	for _, p := range players {
		prefetch.Value(p)
	}
	world.Prefetch()
	for _, p := range players {
		prefetch.Value(p.connection)
		prefetch.Value(p.peer)
		prefetch.Value(p.out)
		prefetch.Slice(p.owned)
		if p.body != nil {
			prefetch.Value(&p.body.id)
			prefetch.Value(&p.body.steering)
			prefetch.Value(&p.body.jumped)
		}
	}
	for _, p := range players {
		p.connection.inbox.Prefetch()
	}
	for depth := range prefetch.Depths {
		for _, p := range players {
			if conn := p.connection.deep; conn != nil {
				conn.Prefetch(depth)
			}
		}
	}
}
