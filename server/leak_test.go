package server_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

func countKept[T any](pointers []weak.Pointer[T]) (kept int) {
	runtime.GC()
	for _, p := range pointers {
		if p.Value() != nil {
			kept++
		}
	}
	return kept
}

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
	require.Len(t, later, 20)
	require.LessOrEqual(t, countKept(later), 3)
	runtime.KeepAlive(first)
}

func TestAClientThatAnswersNoPingKeepsNothingInMemory(t *testing.T) {
	r := newRealm(t, "")
	r.connect().enter()
	var bodies []weak.Pointer[server.Object]
	p := clientOf(r.room(), 0)
	for i := range 20 {
		r.do(r.room(), func() error { return r.world().Teleport(p.Entity(), whole(2, 2), whole(1, 0)) })
		bodies = append(bodies, weak.Make(p.Object()))
		r.do(r.room(), func() error { return p.Spawn(gas.Spawn{Unit: []string{"Mage", "Knight"}[i%2]}) })
	}
	require.LessOrEqual(t, countKept(bodies), 3)

	var rooms []weak.Pointer[server.Room]
	for range 20 {
		room := r.room()
		rooms = append(rooms, weak.Make(room))
		r.do(room, func() error { return clientOf(room, 0).MoveTo("") })
	}
	require.LessOrEqual(t, countKept(rooms), 3)
	runtime.KeepAlive(r)
}

func TestNoMessagesPileUpForOneWhoIsMovedInItsGrace(t *testing.T) {
	r := newRealm(t, "")
	r.join(client.Options{}).lose()
	r.do(r.room(), func() error { return clientOf(r.room(), 0).MoveTo("next") })
	var sent []weak.Pointer[byte]
	for range 20 {
		call := say.With("a message that is too long to share its memory with another")
		sent = append(sent, weak.Make(&call.Args()[0]))
		require.NoError(t, clientOf(r.room(), 0).Send(call))
	}
	r.settle()
	require.Zero(t, countKept(sent))
	runtime.KeepAlive(r)
}
