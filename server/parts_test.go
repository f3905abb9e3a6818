package server_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server"
)

// yardGame has tanks to give away, and a crane that is a scene object.
const yardGame = `
version: 1
tickRate: 20
seats: 5
players: [Driver]
units: {Driver: }
firstScene: Yard
scenes: {Yard: {path: Yard.unity}, Field: {path: Field.unity}}
sceneObjects:
  Crane:
    sceneId: 5
    at: [3, 0, 3]
    components: &parts
      - {type: Mirror.NetworkTransformKIND}
      - {type: Mirror.NetworkTransformKIND, child: true, target: Hull/Turret/Barrel, rest: {at: [0, 0, 1]}, allowTeleport: true}
      - {type: Mirror.NetworkTransformKIND, child: true, target: Hull/Turret, rest: {at: [0, 1.5, 0.25]}, parent: {rotation: [0, 90, 0]},
         syncScale: true, compressRotation: false}
      - {type: Mirror.NetworkTransformKIND, child: true, target: Flag, rest: {at: [-1, 2, 0]}, syncDirection: serverToClient}
      - {type: Mirror.NetworkTransformKIND, child: true, target: Lamp, rest: {at: [0, 0, 2]}, syncDirection: serverToClient, coordinateSpace: world}
prefabs:
  Driver: {assetId: 1, scale: [1, 2, 1]}
  Tank: {assetId: 2, scale: [2, 2, 2], components: *parts}
`

type yard struct {
	*rig
	version mirrorproto.Version
	rough   bool
	random  *rand.Rand
}

func newYard(t *testing.T, game string, version mirrorproto.Version, rough bool) *yard {
	r := newRig(t, gameFromText(t, game), func(c *server.Config) { c.Mirror = version })
	return &yard{rig: r, version: version, rough: rough, random: rand.New(rand.NewPCG(1, 2))}
}

// inEveryYard runs a test for each kind of transform and each release that has it, on a stream and on a rough link.
func inEveryYard(t *testing.T, test func(*testing.T, *yard)) {
	for _, kind := range []string{"Reliable", "Unreliable", "Hybrid"} {
		for _, version := range append(mirrorproto.Versions(), mirrorproto.V96_3_1) {
			for _, rough := range []bool{false, true} {
				// Nothing repeats an unreliable owner's last move for long enough.
				if kind == "Hybrid" && !version.HasHybrid() || kind == "Unreliable" && rough {
					continue
				}
				t.Run(fmt.Sprintf("%s/%v/rough=%v", kind, version, rough), func(t *testing.T) {
					y := newYard(t, strings.ReplaceAll(yardGame, "KIND", kind), version, rough)
					test(t, y)
					require.Empty(t, y.log.String())
				})
			}
		}
	}
}

// roughEnd loses a fifth of the unreliable batches and scatters the rest, so that they cross the reliable ones both ways.
type roughEnd struct {
	mirrorproto.Handler
	yard *yard
}

func (e roughEnd) Receive(ch mirrorproto.Channel, batch []byte) {
	delay, batch := 2*tick, bytes.Clone(batch)
	if ch == mirrorproto.Unreliable {
		if e.yard.random.IntN(5) == 0 {
			return
		}
		delay = time.Duration(e.yard.random.Int64N(int64(4 * tick)))
	}
	e.yard.At(e.yard.Now()+delay, func() { e.Handler.Receive(ch, batch) })
}

func (y *yard) driver() *player {
	over := func(accept mirrorproto.Accept) mirrorproto.Accept {
		if !y.rough {
			return accept
		}
		return func(c mirrorproto.Conn) mirrorproto.Handler { return roughEnd{accept(twoChannels{c}), y} }
	}
	p := &player{Client: client.New(client.Options{Clock: y.Now, Mirror: y.version}), rig: y.rig}
	p.wire = y.Connect(sim.Link{RoundTrip: 3 * tick}, over(y.server.Accept), over(p.Accept))
	y.every(tick/2, func() {
		_, err := p.Update()
		require.NoError(y.t, err)
		require.NoError(y.t, p.Flush())
	})
	y.run(time.Second)
	return p
}

func (y *yard) seatOf(p *player) *server.Player { return y.firstRoom().Object(p.Self().ID()).Owner() }

func (y *yard) spawn(prefab string, owner *player) *server.Object {
	o, err := y.firstRoom().Spawn(prefab, flatVec(10, -5), flatVec(1, 0))
	require.NoError(y.t, err)
	if owner != nil {
		require.NoError(y.t, o.SetOwner(y.seatOf(owner)))
	}
	return o
}

func (y *yard) randomPose() transform.Pose {
	sin, cos := math.Sincos(y.random.Float64() * math.Pi)
	return transform.Pose{
		Position: mirrorproto.Vector3{X: y.random.Float32(), Y: y.random.Float32() * 3, Z: -y.random.Float32()},
		Rotation: mirrorproto.Quaternion{Y: float32(sin), W: float32(cos)},
		Scale:    mirrorproto.Vector3{X: 1, Y: 1 + y.random.Float32(), Z: 1},
	}
}

// requireParts checks that clients have an object and its children as the server does.
func requireParts(t *testing.T, o *server.Object, clients ...*player) {
	t.Helper()
	for i, c := range clients {
		seen := c.Object(o.ID())
		require.Equal(t, o.Scale(), seen.Pose().Scale)
		for _, name := range []string{"Barrel", "Turret", "Flag", "Lamp"} {
			want := o.Child(name).Pose()
			if name == "Lamp" {
				want = o.Child(name).WorldPose()
			}
			got, _ := seen.Child(name)
			requireSamePlace(t, want.Position, got.Position, name, " on client ", i)
			require.InDelta(t, 1, math.Abs(float64(want.Rotation.Y*got.Rotation.Y+want.Rotation.W*got.Rotation.W)), 0.002, "%s on client %d", name, i)
			if name == "Turret" {
				requireSamePlace(t, want.Scale, got.Scale, "scale on client ", i)
			}
		}
	}
}

func TestChildrenFollowTheirOwnerAndTheServer(t *testing.T) {
	inEveryYard(t, func(t *testing.T, y *yard) {
		owner, observer := y.driver(), y.driver()
		tank := y.spawn("Tank", owner)
		y.run(time.Second)
		require.Equal(t, mirrorproto.Vector3{X: 1, Y: 2, Z: 1}, observer.Object(owner.Self().ID()).Pose().Scale)
		requireSamePlace(t, mirrorproto.Vector3{X: 10, Y: 3, Z: -7.5}, tank.Child("Barrel").WorldPose().Position)
		requireParts(t, tank, owner, observer)

		aimed := y.randomPose()
		require.NoError(t, owner.Object(tank.ID()).MoveChild("Turret", aimed))
		require.NoError(t, owner.Object(tank.ID()).Move(flatVec(12, 1), flatVec(0, -1)))
		require.NoError(t, tank.Child("Flag").Move(y.randomPose()))
		require.ErrorContains(t, tank.Child("Turret").Move(aimed), "its owner moves it")
		require.ErrorContains(t, observer.Object(tank.ID()).MoveChild("Turret", aimed), "not moved by this client")
		require.Nil(t, tank.Child("rret"))
		y.run(2 * time.Second)
		requireSamePlace(t, aimed.Position, tank.Child("Hull/Turret").Pose().Position)
		requireSamePlace(t, flat(12, -3), tank.Child("Lamp").WorldPose().Position)
		requireParts(t, tank, owner, observer, y.driver())
	})
}

func TestChildrenStayInStepAcrossOwnersAndSpawns(t *testing.T) {
	inEveryYard(t, func(t *testing.T, y *yard) {
		drivers := []*player{y.driver(), y.driver()}
		tank, moving := y.spawn("Tank", drivers[0]), true
		y.every(tick/2, func() {
			_ = tank.Child("Turret").Move(y.randomPose()) // while nobody owns it
			for _, d := range drivers {
				if seen := d.Object(tank.ID()); seen != nil && moving {
					_ = seen.MoveChild("Turret", y.randomPose()) // while it does
					_ = seen.MoveChild("Barrel", y.randomPose())
				}
			}
		})
		for i := range 12 {
			y.run(time.Duration(y.random.IntN(10)) * tick)
			require.NoError(t, tank.Child("Flag").Move(y.randomPose()))
			switch i % 4 {
			case 0:
				require.NoError(t, tank.SetOwner(nil))
			case 1:
				require.NoError(t, tank.SetScale(y.randomPose().Scale))
			default:
				require.NoError(t, tank.SetOwner(y.seatOf(drivers[i%2])))
			}
		}
		y.run(time.Second)
		moving = false
		y.run(2 * time.Second)
		requireParts(t, tank, drivers...)
	})
}

func TestChildrenOfASurvivorStayInStepAcrossScenes(t *testing.T) {
	inEveryYard(t, func(t *testing.T, y *yard) {
		owner, observer := y.driver(), y.driver()
		tank, moving := y.spawn("Tank", owner), true
		require.NoError(t, tank.DontDestroyOnLoad())
		y.run(time.Second)
		y.every(tick/2, func() {
			if seen := owner.Object(tank.ID()); moving && seen != nil {
				unscaled := y.randomPose()
				unscaled.Scale.Y = 1
				require.NoError(t, seen.MoveChild("Turret", unscaled))
				require.NoError(t, seen.MoveChild("Barrel", y.randomPose()))
				require.NoError(t, tank.Child("Flag").Move(y.randomPose()))
			}
		})
		y.run(time.Second)
		require.NoError(t, y.firstRoom().ChangeScene("Field"))
		y.run(2 * time.Second)
		require.NoError(t, y.seatOf(owner).SetObject(tank))
		y.run(time.Second)
		moving = false
		y.run(2 * time.Second)
		requireParts(t, tank, owner, observer)
	})
}

func TestAHiddenSceneObjectsChildrenStayWhereItsClientHadThem(t *testing.T) {
	y := newYard(t, strings.ReplaceAll(yardGame, "KIND", "Reliable"), mirrorproto.V96_11_0, false)
	c := y.connect()
	seat := y.seatOfEntity(c.enter())
	crane := slices.Collect(y.firstRoom().Objects())[1]
	raised := transform.Pose{Position: mirrorproto.Vector3{Y: 4}, Rotation: mirrorproto.Quaternion{W: 1}}
	require.NoError(t, crane.Child("Barrel").Move(raised))
	y.settle()
	require.NoError(t, crane.SetReplication(ruleset.Replication{Relevance: ruleset.OnlyOwner}))
	y.settle()
	require.NoError(t, crane.SetOwner(seat))
	y.settle()

	// Activated again, the client counts from where it last showed the barrel.
	step := componentState(1, func(w *mirrorproto.Writer) { w.VarInt(0); w.VarInt(100); w.VarInt(0); w.Uint32(0xdff7fdff) })
	c.exchange(encoded(mirrorproto.EntityState{NetID: uint32(crane.ID()), State: step}))
	requireSamePlace(t, mirrorproto.Vector3{Y: 5}, crane.Child("Barrel").Pose().Position)
}

func (y *yard) seatOfEntity(entered gas.EntityID) *server.Player {
	return y.firstRoom().Object(entered).Owner()
}

func encoded(m mirrorproto.Message) message {
	var w mirrorproto.Writer
	m.Encode(&w)
	return message{id: m.ID(), body: w.Bytes()}
}

func TestAChildsTeleportGoesToItsOwnerInWorldSpaceAndToOthersAsAMove(t *testing.T) {
	y := newYard(t, strings.ReplaceAll(yardGame, "KIND", "Reliable"), mirrorproto.V96_11_0, false)
	observer, c := y.driver(), y.connect()
	seat, tank := y.seatOfEntity(c.enter()), y.spawn("Tank", nil)
	require.NoError(t, tank.SetOwner(seat))
	y.settle()
	teleport := func(to mirrorproto.Vector3) (calls []mirrorproto.RPC) {
		var w mirrorproto.Writer
		w.Vector3(to)
		command := mirrorproto.Command{NetID: uint32(tank.ID()), Component: 1, Function: transform.CmdTeleport.Hash(y.version), Args: w.Bytes()}
		for _, m := range c.exchange(encoded(command)) {
			if rpc := new(mirrorproto.RPC); m.id == mirrorproto.IDRPC && rpc.Decode(m.body) == nil {
				require.Equal(t, w.Bytes(), rpc.Args)
				calls = append(calls, *rpc)
			}
		}
		return calls
	}
	require.Len(t, teleport(flat(12, -3)), 1)
	require.Empty(t, teleport(flat(1e30, 0)))
	y.settle()
	requireSamePlace(t, flat(12, -3), tank.Child("Barrel").WorldPose().Position)
	requireParts(t, tank, observer)
}

func TestPosesThatUnityCannotShowAreNotPassedOn(t *testing.T) {
	y := newYard(t, strings.ReplaceAll(yardGame, "KIND", "Unreliable"), mirrorproto.V96_11_0, false)
	c := y.connect()
	seat, tank := y.seatOfEntity(c.enter()), y.spawn("Tank", nil)
	require.NoError(t, tank.SetOwner(seat))
	y.settle()
	rest, nan := tank.Child("Turret").Pose(), float32(math.NaN())
	for _, spoil := range []func(*transform.Pose){
		func(p *transform.Pose) { p.Position.X = nan },
		func(p *transform.Pose) { p.Position.Z = 1e9 },
		func(p *transform.Pose) { p.Scale.Y = -1e30 },
		func(p *transform.Pose) { p.Rotation.X = nan },
	} {
		pose := rest
		spoil(&pose)
		var w mirrorproto.Writer
		transform.WriteSync(&w, &mirrorproto.Transform{Position: true, Rotation: true, Scale: true}, pose)
		c.exchange(encoded(mirrorproto.Command{NetID: uint32(tank.ID()), Component: 2, Function: transform.CmdSync.Hash(y.version), Args: w.Bytes()}))
		require.Equal(t, rest, tank.Child("Turret").Pose())
		require.Error(t, tank.Child("Flag").Move(pose))
	}
	require.Error(t, tank.SetScale(mirrorproto.Vector3{X: nan}))
}

// A stock server fails this when a client joins, when a baseline leaves beside a delta, and when a delta overtakes a teleport.
func TestAHybridObjectIsOnlyShownWhereItHasBeen(t *testing.T) {
	for _, version := range []mirrorproto.Version{mirrorproto.V96_11_0, mirrorproto.V96_7_1, mirrorproto.V96_3_1} {
		k := newTrack(t, "Hybrid", version)
		y := &yard{rig: k.rig, version: version, rough: true, random: rand.New(rand.NewPCG(3, 4))}
		watchers := []*player{y.driver(), y.driver()}
		deltas, ticks := 0, 0
		watchers[0].wire.Down.Tap = func(batch []byte) {
			if slices.ContainsFunc(messagesOf(batch), func(m message) bool { return m.id == mirrorproto.IDUnreliableDelta }) {
				deltas++
			}
		}
		// It keeps to a parabola, which a delta on the wrong baseline would leave.
		y.every(tick, func() {
			if ticks++; ticks <= 200 {
				x, move := float64(ticks)/4, k.world().Move
				if ticks%15 == 0 {
					move = k.world().Teleport
				}
				require.NoError(t, move(trackPost, flatVec(x, -x*x/10), gas.Vec{}))
			}
		})
		y.every(tick/2, func() {
			for _, w := range watchers {
				at := w.Object(trackPost).Pose().Position
				require.InDelta(t, -at.X*at.X/10, at.Z, 0.011, version)
			}
		})
		y.run(3 * time.Second)
		watchers = append(watchers, y.driver())
		y.run(8 * time.Second)
		k.requireAgreed(trackPost, flat(50, -250), watchers...)
		require.Greater(t, deltas, 150)
	}
}

func TestAClientWithTheOlderHybridIsDroppedByName(t *testing.T) {
	k := newTrack(t, "Hybrid", mirrorproto.V96_11_0)
	require.Error(t, k.join(client.Options{Mirror: mirrorproto.V96_0_1}).err)
	require.Contains(t, k.log.String(), "Mirror.NetworkTransformHybrid is of another design in Mirror v96.0.1")
}

func TestAnOlderManifestsChildIsRelayedFromWhereverItRests(t *testing.T) {
	y := newYard(t, `
version: 1
players: [Driver]
units: {Driver: }
prefabs:
  Driver:
    assetId: 1
    components:
      - {type: Mirror.NetworkTransformReliable, child: true}
      - {type: Mirror.NetworkTransformHybrid, child: true, syncDirection: serverToClient}
      - {type: Mirror.NetworkAnimator, syncDirection: clientToServer}
      - Mirror.NetworkAnimator
`, mirrorproto.V96_0_1, false)
	owner, late := y.connect(), y.connect()
	id := owner.enter()
	step := componentState(0, func(w *mirrorproto.Writer) { w.VarInt(7); w.VarInt(0); w.VarInt(-3); w.Uint32(0xdff7fdff) })
	sent := encoded(mirrorproto.EntityState{NetID: uint32(id), State: step})
	owner.exchange(sent)
	late.enter()
	for _, spawn := range late.spawns() {
		require.Empty(t, spawn.State)
	}
	require.Equal(t, []message{sent}, late.received("EntityState"))
	require.Empty(t, y.log.String())
}
