package server_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const labGame = `
version: 1
tickRate: 20
seats: 4
players: [Guest]
matchPrefab: Match
playerStatePrefab: Seat
attributes: {Health: {}}
units: {Guest: {attributes: {Health: 1}}}
prefabs:
  Guest:
    assetId: 1
    components: &all
      - Lab.Card
      - Lab.Doodle
      - Lab.Diary
      - Lab.Rumour
      - {type: Lab.Vault, syncMode: owner}
      - {type: Lab.Wish, syncDirection: clientToServer}
      - {type: Lab.Gaze, syncDirection: clientToServer, syncMethod: hybrid}
      - Lab.Unheard
  Crate: {assetId: 2, components: *all}
  Match: {assetId: 3, components: [Lab.Tally]}
  Seat: {assetId: 4, components: [Lab.Tally]}
`

var labLink = sim.Link{RoundTrip: 200 * time.Millisecond}

// The indexes of a guest's client-to-server components.
const wishIndex, gazeIndex = 5, 6

var (
	labCard     = behaviour.NewType("Lab.Card")
	cardName    = behaviour.SyncVar(labCard, behaviour.String)
	cardLevel   = behaviour.SyncVar(labCard, behaviour.Int).Default(1)
	cardPin     = behaviour.SyncVar(labCard, behaviour.String).Only(behaviour.OwnerOnly)
	cardMark    = behaviour.SyncVar(labCard, behaviour.String).Only(behaviour.SkipOwner)
	cardBirth   = behaviour.SyncVar(labCard, behaviour.String).Only(behaviour.InitialOnly)
	cardItems   = behaviour.SyncList(labCard, behaviour.String)
	cardCounts  = behaviour.SyncDictionary(labCard, behaviour.String, behaviour.Int)
	cardBadges  = behaviour.SyncSet(labCard, behaviour.String)
	cardHand    = behaviour.SyncList(labCard, behaviour.String).Only(behaviour.OwnerOnly)
	cmdRename   = behaviour.Command(labCard, "CmdRename", behaviour.String)
	cmdPoke     = behaviour.Command(labCard, "CmdPoke", behaviour.Float, behaviour.NoAuthority, behaviour.Unreliable)
	rpcAnnounce = behaviour.ClientRPC(labCard, "RpcAnnounce", behaviour.String)
	rpcGossip   = behaviour.ClientRPC(labCard, "RpcGossip", behaviour.String, behaviour.ExcludeOwner, behaviour.Unreliable)
	rpcWhisper  = behaviour.TargetRPC(labCard, "TargetWhisper", behaviour.String)

	labDoodle   = behaviour.NewType("Lab.Doodle")
	doodleBytes = behaviour.Custom(labDoodle, behaviour.Bytes)
	labDiary    = behaviour.NewType("Lab.Diary").Only(behaviour.OwnerOnly)
	diaryText   = behaviour.SyncVar(labDiary, behaviour.String)
	labRumour   = behaviour.NewType("Lab.Rumour").Only(behaviour.SkipOwner)
	rumourText  = behaviour.SyncVar(labRumour, behaviour.String)
	labVault    = behaviour.NewType("Lab.Vault")
	vaultText   = behaviour.SyncVar(labVault, behaviour.String)
	labWish     = behaviour.NewType("Lab.Wish")
	wishLevel   = behaviour.SyncVar(labWish, behaviour.Int)
	wishList    = behaviour.SyncList(labWish, behaviour.Int)
	labGaze     = behaviour.NewType("Lab.Gaze")
	gazeYaw     = behaviour.SyncVar(labGaze, behaviour.Int)
	labTally    = behaviour.NewType("Lab.Tally")
	tallyScore  = behaviour.SyncVar(labTally, behaviour.Int)

	labNote = behaviour.Message("Lab.NoteMessage", behaviour.String)

	labTypes = []*behaviour.Type{labCard, labDoodle, labDiary, labRumour, labVault, labWish, labGaze, labTally}
)

// labConfig is the lab's Go code, which is the same in every mode.
func labConfig(t testing.TB, text string) func(*server.Config) {
	setGame := gameFromText(t, text)
	return func(c *server.Config) {
		setGame(c)
		c.Behaviours = labTypes
		c.Handlers = []behaviour.Handler[server.Caller]{
			behaviour.OnCall(cmdRename, func(c server.Caller, name string) {
				if name == "panic" {
					panic("a fault in the game")
				}
				cardName.Set(c.Object, name)
				tallyScore.Set(c.Player.State(), tallyScore.Get(c.Player.State())+1)
				tallyScore.Set(c.Room.Match(), tallyScore.Get(c.Room.Match())+1)
			}),
			behaviour.OnCall(cmdPoke, func(c server.Caller, _ float32) { cardLevel.Set(c.Object, cardLevel.Get(c.Object)+1) }),
			behaviour.OnCall(labNote, func(c server.Caller, text string) {
				_ = c.Player.Send(labNote.With("sent " + text))
				_ = c.Room.Broadcast(labNote.With(text))
			}),
			behaviour.Validate(wishLevel, func(_ server.Caller, level int32) bool { return level <= 10 }),
			behaviour.Validate(wishList, func(_ server.Caller, list []int32) bool { return len(list) == 0 || list[len(list)-1] >= 0 }),
		}
	}
}

// guest is a client of the lab, with a diary of its handlers and all the bytes that it was sent.
type guest struct {
	*player
	heard []string
	bytes bytes.Buffer
}

func (g *guest) options(version mirrorproto.Version) client.Options {
	note := func(format string, args ...any) { g.heard = append(g.heard, fmt.Sprintf(format, args...)) }
	call := func(c client.Caller, text string) { note("%s to %q", text, cardName.Get(c.Object)) }
	return client.Options{Mirror: version, Behaviours: labTypes, Handlers: []behaviour.Handler[client.Caller]{
		behaviour.OnChange(cardName, func(_ client.Caller, previous, current string) { note("name %q to %q", previous, current) }),
		behaviour.OnOperation(cardItems, func(_ client.Caller, op behaviour.Operation[int, string]) {
			note("item %d %q to %q", op.Key, op.Old, op.New)
		}),
		behaviour.OnCall(rpcAnnounce, call), behaviour.OnCall(rpcGossip, call), behaviour.OnCall(rpcWhisper, call),
		behaviour.OnCall(labNote, func(_ client.Caller, text string) { note("note %s", text) }),
	}}
}

// takeHeard returns what its handlers have heard since the last call.
func (g *guest) takeHeard() []string {
	heard := g.heard
	g.heard = nil
	return heard
}

func (g *guest) own() *client.Object { return g.Object(g.Self().ID()) }

type lab struct {
	*rig
	version mirrorproto.Version
}

func newLab(t testing.TB, changes ...func(*server.Config)) *lab {
	return &lab{rig: newRig(t, append([]func(*server.Config){labConfig(t, labGame)}, changes...)...)}
}

func inBothReleases(t *testing.T, test func(*testing.T, *lab)) {
	for _, version := range []mirrorproto.Version{mirrorproto.V96_11_0, mirrorproto.V96_0_1} {
		t.Run(version.String(), func(t *testing.T) {
			l := newLab(t)
			l.version = version
			test(t, l)
			require.Empty(t, l.log.String())
		})
	}
}

func (l *lab) guest() *guest {
	g := new(guest)
	options := g.options(l.version)
	options.Clock = l.Now
	g.player = &player{Client: client.New(options), rig: l.rig}
	g.wire = l.Connect(labLink, l.server.Accept, g.Accept)
	g.wire.Down.Tap = func(batch []byte) { g.bytes.Write(batch) }
	l.every(tick/2, func() {
		if _, g.err = g.Update(); g.err == nil {
			g.err = g.Flush()
		}
	})
	l.run(time.Second)
	require.NoError(l.t, g.err)
	return g
}

func (l *lab) bodyOf(g *guest) *server.Object { return l.firstRoom().Object(g.Self().ID()) }

// objectMessage wraps what write appends after a netId.
func objectMessage(id uint16, netID uint32, write func(*mirrorproto.Writer)) message {
	var w mirrorproto.Writer
	w.VarUint32(netID)
	write(&w)
	return message{id: id, body: w.Bytes()}
}

func commandMessage(netID uint32, component uint8, hash uint16, args []byte) message {
	return objectMessage(mirrorproto.IDCommand, netID, func(w *mirrorproto.Writer) {
		w.Uint8(component)
		w.Uint16(hash)
		w.Blob(args)
	})
}

func stateMessage(netID uint32, state []byte) message {
	return objectMessage(mirrorproto.IDEntityState, netID, func(w *mirrorproto.Writer) { w.Blob(state) })
}

// componentState is the state of an object in which only one component is written.
func componentState(index int, write func(*mirrorproto.Writer)) []byte {
	var w mirrorproto.Writer
	mirrorproto.WriteState(&w, 1<<index, func(int) { write(&w) })
	return w.Bytes()
}
