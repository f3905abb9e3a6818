package server_test

import (
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/demo"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// demoGame loads the game of package demo, with each old text of its files replaced by a new.
func demoGame(t *testing.T, oldAndNew ...string) *ruleset.Game {
	files := fstest.MapFS{}
	for _, name := range []string{"game.yaml", "classes.yaml"} {
		text, err := fs.ReadFile(demo.Files, name)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(oldAndNew...).Replace(string(text)))}
	}
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	return game
}

// oddPlayers gives players the prefab Odd. A client's declared SyncVar takes no infinity.
var oddPlayers = []string{"{Player: {attributes", "{Player: {prefab: Odd, attributes", "far: Infinity", "far: 9"}

// withNoGo serves a game as the stock binary does.
func withNoGo(t *testing.T, oldAndNew ...string) *rig {
	return newRig(t, func(c *server.Config) { c.Game = demoGame(t, oldAndNew...) })
}

func (r *rig) joinTyped() *player { return r.join(client.Options{Behaviours: demo.Behaviours}) }

func (p *player) objectOf(other *player) *client.Object { return p.Object(other.Self().ID()) }

func TestDescribedComponentsSpawnWithTheirPrefabsValues(t *testing.T) {
	for name, types := range map[string][]*behaviour.Type{"with no Go": nil, "with generated Go": demo.Behaviours} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(c *server.Config) { c.Game, c.Behaviours = demoGame(t), types })
			owner, other := r.joinTyped(), r.joinTyped()
			require.NoError(t, other.err)
			seen := other.objectOf(owner)
			assert.Equal(t, int32(100), demo.Stats.Health.Get(seen))
			assert.Equal(t, "rex", demo.Dog.Nick.Get(seen))
			assert.Equal(t, int32(1234), demo.Secret.Pin.Get(owner.objectOf(owner)))
			assert.Zero(t, demo.Secret.Pin.Get(seen))
			assert.Empty(t, r.log.String())
		})
	}
}

func TestAnOwnersStateIsRelayedWithNoGo(t *testing.T) {
	r, e := withNoGo(t, oddPlayers...), demo.Everything
	owner, early, bot := r.joinTyped(), r.joinTyped(), r.join(client.Options{})
	own := owner.objectOf(owner)
	tree, text := &demo.Tree{Children: []*demo.Tree{}, Leaf: &demo.Leaf{}}, strings.Repeat("long ", 100)
	e.Text.Set(own, text)
	e.Tree.Set(own, tree)
	e.Scores.Add(own, demo.DemoItem{Name: "new"})
	e.Owned.Add(own, demo.DemoItem{Id: 1})
	demo.Hand.Held2.Set(own, 8)
	r.settle()

	for _, p := range []*player{early, r.joinTyped()} {
		require.NoError(t, p.err)
		seen := p.objectOf(owner)
		assert.Equal(t, text, e.Text.Get(seen))
		assert.Equal(t, tree, e.Tree.Get(seen))
		assert.Equal(t, []demo.DemoItem{{Id: 7}, {}, {Name: "new"}}, e.Scores.Get(seen))
		assert.True(t, e.Owned.Contains(seen, demo.DemoItem{Id: 1}))
		assert.Equal(t, []int32{1, 8}, []int32{demo.Hand.Held.Get(seen), demo.Hand.Held2.Get(seen)})
	}
	assert.NoError(t, bot.err)
	assert.Empty(t, r.log.String())
}

func TestAClientReadsPastLongStateThatItDoesNotDeclare(t *testing.T) {
	r := withNoGo(t, append([]string{`name: "own"`, `name: "` + strings.Repeat("x", 600) + `"`}, oddPlayers[:2]...)...)
	p := r.join(client.Options{Behaviours: []*behaviour.Type{demo.Kitten.Type}})
	require.NoError(t, p.err)
	assert.Equal(t, int32(4), demo.Kitten.Legs.Get(p.objectOf(p)))
}

func TestAnOwnerCannotOverfillItsSpawn(t *testing.T) {
	r := withNoGo(t, oddPlayers...)
	owner := r.joinTyped()
	for range 10 {
		demo.Everything.Scores.Add(owner.objectOf(owner), demo.DemoItem{Name: strings.Repeat("x", 2500)})
		r.settle()
	}
	late := r.joinTyped()
	require.NoError(t, late.err)
	require.NoError(t, owner.err)
	assert.Equal(t, 4, demo.Everything.Scores.Len(late.objectOf(owner)))
	assert.Equal(t, 4, demo.Everything.Scores.Len(owner.objectOf(owner)), "the owner is put right")
}

func TestBadStateDropsOnlyItsSender(t *testing.T) {
	deep := &demo.Tree{}
	for range mirrorproto.MaxDepth {
		deep = &demo.Tree{Children: []*demo.Tree{deep}}
	}
	for want, write := range map[string]func(*client.Object){
		"NaN":           func(o *client.Object) { demo.Everything.Turn.Set(o, mirrorproto.Quaternion{Y: float32(math.NaN())}) },
		"nested deeper": func(o *client.Object) { demo.Everything.Tree.Set(o, &demo.Tree{Children: []*demo.Tree{deep}}) },
	} {
		for _, types := range [][]*behaviour.Type{nil, demo.Behaviours} {
			r := newRig(t, func(c *server.Config) { c.Game, c.Behaviours = demoGame(t, oddPlayers...), types })
			owner, other := r.joinTyped(), r.joinTyped()
			write(owner.objectOf(owner))
			r.settle()
			assert.ErrorContains(t, owner.err, want)
			assert.NoError(t, other.err)
		}
	}
}

func TestCallsAndMessagesWithNoHandlerWarnOnce(t *testing.T) {
	r := withNoGo(t)
	p := r.joinTyped()
	for range 3 {
		require.NoError(t, p.Send(demo.Messages.Hello.With(demo.Hello{Text: "hi"})))
		require.NoError(t, p.objectOf(p).Call(demo.Stats.CmdSay.With("hi")))
	}
	r.settle()
	require.NoError(t, p.err)
	assert.Equal(t, 1, strings.Count(r.log.String(), "message=Demo.Hello"))
	assert.Equal(t, 1, strings.Count(r.log.String(), "command=CmdSay"))
}

func TestAClassWithNoCodecStillTakesCommands(t *testing.T) {
	var codes []int32
	r := newRig(t, func(c *server.Config) {
		c.Game, c.Behaviours = demoGame(t, oddPlayers...), demo.Behaviours
		c.Handlers = []behaviour.Handler[server.Caller]{
			behaviour.OnCall(demo.Safe.CmdOpen, func(_ server.Caller, code int32) { codes = append(codes, code) }),
		}
	})
	p := r.joinTyped()
	require.NoError(t, p.objectOf(p).Call(demo.Safe.CmdOpen.With(42)))
	stock := r.connect()
	stock.exchange(msg("Ready"), msg("AddPlayer"))
	r.settle()
	assert.Equal(t, []int32{42}, codes)
	const ghost, safe = 1 << 3, 1 << 5
	require.NotEmpty(t, stock.spawns())
	assert.EqualValues(t, 0xff&^ghost&^safe, mirrorproto.NewReader(stock.spawns()[0].State).VarUint(), "their C# would read bytes that are not there")
}

func TestReloadTakesAChangedClassOnlyWithNoGo(t *testing.T) {
	changed := demoGame(t, "      pitch: short", "      pitch: short\n      roll: float", "health: 100", "health: 5")
	r := withNoGo(t)
	require.NoError(t, r.server.Reload(changed))
	p := r.join(client.Options{Behaviours: []*behaviour.Type{demo.Stats.Type, demo.Dog.Type}})
	require.NoError(t, p.err)
	assert.Equal(t, int32(5), demo.Stats.Health.Get(p.objectOf(p)))
	assert.Equal(t, "rex", demo.Dog.Nick.Get(p.objectOf(p)))

	r = newRig(t, func(c *server.Config) { c.Game, c.Behaviours = demoGame(t), demo.Behaviours })
	assert.EqualError(t, r.server.Reload(changed), `Demo.Aim has gained "syncVar roll float" since the Go was generated: generate it again, and build`)
}

func TestNewNamesWhatDoesNotFitTheClasses(t *testing.T) {
	handle := func(f *behaviour.Remote[demo.Hello]) []behaviour.Handler[server.Caller] {
		return []behaviour.Handler[server.Caller]{behaviour.OnCall(f, func(server.Caller, demo.Hello) {})}
	}
	byHand := behaviour.NewType("Demo.Counter")
	behaviour.SyncVar(byHand, behaviour.Float)
	for want, config := range map[string]server.Config{
		`Hello has "field words string" in place of "field text string" since the Go was generated`: {
			Game:     demoGame(t, "  Demo.Hello:\n    message: true\n    struct:\n      text", "  Demo.Hello:\n    message: true\n    struct:\n      words"),
			Handlers: handle(demo.Messages.Hello),
		},
		"Demo.Counter differs from the C#: its 1st SyncVar is a System.Single in Go and a System.Int32 in C#": {
			Game: demoGame(t), Behaviours: []*behaviour.Type{byHand},
		},
		"Demo.Stats.CmdSay has a handler, but Demo.Stats is not among Config.Behaviours": {
			Game: demoGame(t), Handlers: []behaviour.Handler[server.Caller]{behaviour.OnCall(demo.Stats.CmdSay, func(server.Caller, string) {})},
		},
		"component Demo.Blob of Player syncs from client to server, but the server cannot read its state: supply its codec": {
			Game: demoGame(t, "      - Demo.Blob", "      - {type: Demo.Blob, syncDirection: clientToServer}"),
		},
	} {
		_, err := server.New(config)
		assert.ErrorContains(t, err, want)
	}
}
