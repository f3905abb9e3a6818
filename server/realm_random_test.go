package server_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

var realmSeeds = flag.Int("realms", 40, "how many seeds TestRandomChangesOfPlayersScenesAndRooms runs")

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// meddle makes one change. Many are refused, which must be as harmless.
func meddle(random *rand.Rand, room *server.Room) {
	clients, objects := slices.Collect(room.Clients()), slices.Collect(room.Objects())
	if len(clients) == 0 || len(objects) == 0 {
		return
	}
	p, o, scene := pick(random, clients...), pick(random, objects...), pick(random, "Town", "Cave", "Annex")
	_ = pick(random,
		func() error { return room.ChangeScene(scene) },
		func() error { return room.LoadScene(scene) },
		func() error { return room.UnloadScene(scene) },
		func() error { return p.MoveTo(pick(random, "", "a", "b")) },
		func() error { return p.SetUnit(pick(random, "Mage", "Knight")) },
		func() error { return p.SetTeam(pick(random, "Red", "Blue")) },
		func() error { return p.Spawn(gas.Spawn{}) },
		func() error { return p.SetObject(o) },
		func() error { return p.SetObject(nil) },
		func() error { return p.Watch(o) },
		func() error { return o.SetOwner(p) },
		o.DontDestroyOnLoad,
		func() error { o.Destroy(); return nil },
		func() error { _, err := room.Spawn("Cursor", gas.Vec{}, gas.Vec{}); return err },
	)()
}

func TestRandomChangesOfPlayersScenesAndRooms(t *testing.T) {
	for seed := range *realmSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playRealm(t, rand.New(rand.NewPCG(uint64(seed), 12))) })
	}
}

func playRealm(t *testing.T, random *rand.Rand) {
	stormy := false
	sometimes := func(room *server.Room) {
		for stormy && random.IntN(8) == 0 {
			meddle(random, room)
		}
	}
	r := newRealm(t, pick(random, "", online)+"unitChange: always", func(c *server.Config) {
		c.Hooks.Tick = func(room *server.Room, _ []gas.Event) { sometimes(room) }
		inHook := func(room *server.Room, _ *server.Player) { sometimes(room) }
		c.Hooks.Enter, c.Hooks.Ready, c.Hooks.Join, c.Hooks.Leave, c.Hooks.Exit = inHook, inHook, inHook, inHook, inHook
	})
	var players []*player
	var plains []*stock.Client
	for range 2 {
		p, plain := r.join(client.Options{}), r.attachPlain()
		p.wire.RoundTrip = time.Duration(random.IntN(300)) * time.Millisecond
		plain.LoadTime = time.Duration(random.IntN(300)) * time.Millisecond
		plain.Survives = pick(random, nil, func(asset uint32) bool { return asset == 15 })
		players, plains = append(players, p), append(plains, plain)
		b := bot.New(p.Client, bot.Style{Rate: 5, Move: true, Seed: random.Uint64()})
		r.every(tick, func() {
			if stormy {
				b.Play()
			}
		})
	}
	for i := range 4 {
		clientOf(r.room(), i).Data = i
	}

	stormy = true
	for range 40 {
		pick(random, r.server.Rooms()...).Do(sometimes)
		switch p := pick(random, players...); random.IntN(12) {
		case 0:
			p.cut()
			r.run(3 * tick)
			p.lose()
			p.redial()
			r.run(p.wire.RoundTrip)
		case 1:
			_ = p.ChooseUnit(pick(random, "Mage", "Knight"))
		}
		r.run(4 * tick)
	}
	stormy = false
	r.run(5 * time.Second)

	checked := 0
	for _, room := range r.server.Rooms() {
		for p := range room.Clients() {
			checked++
			if i := p.Data.(int); i%2 == 0 {
				requireClientHas(t, room, p, players[i/2])
			} else {
				requirePlainHas(t, room, p, plains[i/2])
			}
		}
	}
	require.Empty(t, r.log.String())
	require.Equal(t, 4, checked)
}

// expected returns the state of a client that is in step.
func expected(room *server.Room, p *server.Player) stock.State {
	state := stock.State{Ready: true, Objects: []stock.Object{}}
	for _, name := range slices.Insert(room.AdditiveScenes(), 0, room.Scene()) {
		state.Scenes = append(state.Scenes, room.Game().Scene(name).Path)
	}
	slices.Sort(state.Scenes[1:])
	for o := range room.Objects() {
		if o.RoleFor(p) == mirrorproto.NoRole {
			continue
		}
		state.Objects = append(state.Objects, stock.Object{NetID: uint32(o.ID()), Owned: o.Owner() == p, LocalPlayer: o == p.Object()})
		if o == p.Object() {
			state.Player = uint32(o.ID())
		}
	}
	return state
}

func requirePlainHas(t *testing.T, room *server.Room, p *server.Player, c *stock.Client) {
	require.Empty(t, c.Logs)
	slices.Sort(c.Scenes[1:])
	require.Equal(t, expected(room, p), c.State())
}

func requireClientHas(t *testing.T, room *server.Room, p *server.Player, c *player) {
	c.requireAudit()
	require.Zero(t, c.Pending())
	require.Equal(t, room.Name(), c.Room())
	state := stock.State{Ready: true, Objects: []stock.Object{}}
	state.Scenes = slices.Insert(slices.Sorted(slices.Values(c.AdditiveScenes())), 0, cmp.Or(c.Scene(), townPath))
	for o := range c.Objects() {
		state.Objects = append(state.Objects, stock.Object{NetID: uint32(o.ID()), Owned: o.Role() == mirrorproto.AutonomousProxy, LocalPlayer: o == c.Player()})
		if o == c.Player() {
			state.Player = uint32(o.ID())
		}
	}
	require.Equal(t, expected(room, p), state)
}
