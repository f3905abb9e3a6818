package server_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

var realmSeeds = flag.Int("realms", 30, "how many seeds TestRandomChangesOfPlayersScenesAndRooms runs")

const (
	fogDistance = 12
	fogged      = "replication: {Mage: {distance: 12}, Cursor: {distance: 12}, Knight: {team: only}}\n"

	plainCursor   = "Cursor: {assetId: 14, components: [Mirror.NetworkTransformReliable]}"
	jointedCursor = `Cursor: {assetId: 14, components: [{type: Mirror.NetworkTransformKIND},
    {type: Mirror.NetworkTransformReliable, child: true, target: Tip}, {type: Mirror.NetworkTransformHybrid, child: true, target: Tail}]}`
)

var cursorChildren = []string{"Tip", "Tail"}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// storm is a realm in which hooks, handlers and clients do anything at any time.
type storm struct {
	*realm
	random      *rand.Rand
	raging      bool
	logins, fog bool
	people      []*person
	connecting  *person
	lifeCycles  lifeCycles
	watchers    map[*server.Player]bool
}

// person has a client of ours or a plain one, and gets a new one when that is dismissed. It is its Player's Data.
type person struct {
	name    string
	isPlain bool
	ours    *player
	plain   *stock.Client
}

func TestRandomChangesOfPlayersScenesAndRooms(t *testing.T) {
	for seed := range *realmSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			logs := t.TempDir()
			s := newStorm(t, rand.New(rand.NewPCG(uint64(seed), 12)), logs)
			s.raging = true
			for range 40 {
				s.gust()
			}
			s.raging = false
			s.calm()
			s.requireInStep(t)

			for _, room := range s.server.Rooms() {
				require.NoError(t, room.ChangeScene("Town"))
			}
			s.run(2 * time.Second)
			s.requireAllPlay(t)
			s.requireNothingStays(t)
			requireSoundLogs(t, logs)
		})
	}
}

func newStorm(t *testing.T, random *rand.Rand, logs string) *storm {
	s := &storm{random: random, logins: pick(random, false, true), fog: pick(random, false, true)}
	s.lifeCycles, s.watchers = lifeCycles{}, map[*server.Player]bool{}
	game := strings.Replace(realmGame, plainCursor, strings.Replace(jointedCursor, "KIND", pick(random, "Reliable", "Hybrid"), 1), 1)
	game += pick(random, "", online) + pick(random, "", "spectators: true\n") + "unitChange: always\n"
	if s.fog {
		game += fogged
	}
	s.realm = newRealm(t, "", gameFromText(t, game), s.configure, func(c *server.Config) { c.Log.Dir = logs })
	t.Cleanup(s.server.Close)
	for i := range 4 {
		s.people = append(s.people, &person{name: fmt.Sprint("person", i), isPlain: i%2 == 1})
		s.connect(s.people[i], "")
	}
	return s
}

func (s *storm) configure(c *server.Config) {
	hook := func(name string) func(*server.Room, *server.Player) {
		return func(room *server.Room, p *server.Player) {
			assert.NoError(s.t, s.lifeCycles.note(name, p))
			if p.Data == nil {
				p.Data = s.connecting
			}
			s.sometimes(room)
		}
	}
	c.Hooks = server.Hooks{
		Enter: hook("Enter"), Ready: hook("Ready"), Join: hook("Join"), Leave: hook("Leave"), Exit: hook("Exit"),
		Start: s.sometimes, End: s.sometimes,
		Tick:  func(room *server.Room, _ []gas.Event) { s.sometimes(room) },
		Spawn: func(room *server.Room, _ *server.Object) { s.sometimes(room) },
	}
	c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(say, func(from server.Caller, _ string) { s.meddle(from.Room) })}
	if s.logins {
		c.Login = auth.Func(func(context.Context, auth.Client) (auth.Identity, error) {
			return auth.Identity{Player: s.connecting.name}, nil
		})
	}
}

func (s *storm) sometimes(room *server.Room) {
	for s.random.IntN(8) == 0 {
		s.meddle(room)
	}
}

// meddle makes one change. Many are refused, which must be as harmless.
func (s *storm) meddle(room *server.Room) {
	random, clients, objects := s.random, slices.Collect(room.Clients()), slices.Collect(room.Objects())
	if !s.raging || len(clients) == 0 || len(objects) == 0 {
		return
	}
	p, o, scene := pick(random, clients...), pick(random, objects...), pick(random, "Town", "Cave", "Annex")
	spawnCursor := func() *server.Object {
		cursor, _ := room.Spawn("Cursor", s.randomPlace(), gas.Vec{})
		return cursor
	}
	_ = pick(random,
		func() error { return room.ChangeScene(scene) },
		func() error { return room.LoadScene(scene) },
		func() error { return room.UnloadScene(scene) },
		func() error { return p.MoveTo(pick(random, "", "a", "b")) },
		func() error { return p.SetUnit(pick(random, "Mage", "Knight")) },
		func() error { return p.SetTeam(pick(random, "Red", "Blue")) },
		func() error { return p.Spawn(gas.Spawn{Position: s.randomPlace()}) },
		func() error { return p.SetObject(o) },
		func() error { return p.SetObject(nil) },
		func() error { return p.SetObject(spawnCursor()) },
		func() error { s.watchers[p] = true; return p.Watch(o) },
		func() error { return o.SetOwner(p) },
		func() error { return o.SetOwner(nil) },
		func() error { return spawnCursor().SetOwner(p) },
		func() error { return room.World().Teleport(o.ID(), s.randomPlace(), gas.Vec{}) },
		func() error { return o.Move(s.randomPlace(), mirrorproto.Quaternion{W: 1}) },
		o.DontDestroyOnLoad,
		o.DontDestroyOnLoad,
		func() error { o.Destroy(); return nil },
		func() error {
			if random.IntN(4) == 0 {
				pick(random, room.End, func() { p.Kick("go away") })()
			}
			return nil
		},
	)()
}

func (s *storm) randomPlace() gas.Vec { return whole(s.random.Int64N(5), s.random.Int64N(40)) }

// connect gives a person a new client, which with logins takes over from its last.
func (s *storm) connect(who *person, room string) {
	s.connecting = who
	lag := time.Duration(s.random.IntN(300)) * time.Millisecond
	if who.isPlain {
		who.plain = s.attachPlain()
		who.plain.LoadTime = lag
		who.plain.Survives = pick(s.random, nil, func(asset uint32) bool { return asset == 15 })
		return
	}
	c := s.join(client.Options{Room: room})
	who.ours, c.wire.RoundTrip = c, lag
	b := bot.New(c.Client, bot.Style{Random: true, Rate: 5, Move: true, Seed: s.random.Uint64()})
	s.every(tick, func() {
		if s.raging && c.err == nil {
			b.Play()
			s.wave(c)
		}
	})
}

// wave moves the cursors that a client owns, and their children.
func (s *storm) wave(c *player) {
	for o := range c.Objects() {
		name := pick(s.random, cursorChildren...)
		if pose, ok := o.Child(name); ok && s.random.IntN(3) == 0 {
			pose.Position = server.Vector3(s.randomPlace())
			_ = o.MoveChild(name, pose)
			_ = o.Move(s.randomPlace(), gas.Vec{})
		}
	}
}

// gust is one round of the storm.
func (s *storm) gust() {
	if rooms := s.server.Rooms(); len(rooms) > 0 {
		pick(s.random, rooms...).Do(s.sometimes)
	}
	switch who, dice := pick(s.random, s.people...), s.random.IntN(8); {
	case s.dismissed(who), dice == 0 && s.logins:
		s.connect(who, pick(s.random, "", "", "a"))
	case who.isPlain:
	case dice == 1:
		s.connecting = who
		who.ours.cut()
		s.run(3 * tick)
		who.ours.lose()
		who.ours.redial()
		s.run(who.ours.wire.RoundTrip)
	case dice == 2:
		_ = who.ours.ChooseUnit(pick(s.random, "Mage", "Knight"))
	case dice < 6:
		_ = who.ours.Send(say.With("meddle"))
	}
	s.run(4 * tick)
}

// dismissed fails the test if a client of ours has ended for a reason that the storm does not give.
func (s *storm) dismissed(who *person) bool {
	if who.isPlain {
		return who.plain.Gone
	}
	if err := who.ours.err; err != nil {
		require.Regexp(s.t, "go away|the room has ended|cannot be resumed|is full|^disconnected$", err.Error())
	}
	return who.ours.err != nil
}

// calm returns once everybody is back, and has heard all there is.
func (s *storm) calm() {
	s.run(grace + time.Second)
	for _, who := range s.people {
		if s.dismissed(who) {
			s.connect(who, "")
		}
	}
	s.run(2 * time.Second)
	for _, who := range s.people {
		if !who.isPlain {
			who.ours.RequestAudit()
		}
	}
	s.run(time.Second + 6*tick)
}

func (s *storm) requireInStep(t *testing.T) {
	for line := range strings.Lines(s.log.String()) {
		require.Regexp(t, "client dropped.*(go away|cannot be resumed|is full)", line)
	}
	var checked []*person
	for _, room := range s.server.Rooms() {
		require.Len(t, slices.Collect(room.Clients()), room.Taken())
		for p := range room.Clients() {
			who := p.Data.(*person)
			checked = append(checked, who)
			if who.isPlain {
				requirePlainHas(t, room, p, who.plain)
			} else {
				requireClientHas(t, room, p, who.ours)
				requireSamePoses(t, room, who.ours)
			}
			if s.fog {
				requireRelevance(t, room, p, s.watchers[p])
			}
		}
	}
	require.ElementsMatch(t, s.people, checked)
}

// requireAllPlay follows a change of scene, which nobody comes out of with no player.
func (s *storm) requireAllPlay(t *testing.T) {
	for _, room := range s.server.Rooms() {
		for p := range room.Clients() {
			require.NotNil(t, p.Object())
			require.Equal(t, mirrorproto.AutonomousProxy, p.Object().RoleFor(p))
		}
	}
}

func (s *storm) requireNothingStays(t *testing.T) {
	for _, room := range s.server.Rooms() {
		for p := range room.Clients() {
			p.Kick("go away")
		}
	}
	s.run(time.Second)
	require.Empty(t, s.rooms())
	require.Empty(t, s.lifeCycles)
	s.server.Close()
}
