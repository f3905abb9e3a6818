package server_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/server"
)

func TestOneWhoLeftKeepsNoLaterPlayerInMemory(t *testing.T) {
	var first *server.Player // as a game's own code may keep one
	var later []weak.Pointer[server.Player]
	r := newRig(t, func(c *server.Config) {
		c.Hooks.Join = func(_ *server.Room, p *server.Player) {
			if first == nil {
				first = p
			} else {
				later = append(later, weak.Make(p))
			}
		}
	})
	present := r.connect()
	present.enter()
	for range 20 {
		next := r.connect()
		next.enter()
		present.conn.Close()
		r.settle()
		present = next
	}
	runtime.GC()
	kept := 0
	for _, p := range later {
		if p.Value() != nil {
			kept++
		}
	}
	require.Len(t, later, 20)
	require.LessOrEqual(t, kept, 3)
	runtime.KeepAlive(first)
}
