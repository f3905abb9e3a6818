package server_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server"
)

func TestPropertiesOfEveryModeReplicateAsDeltas(t *testing.T) {
	l := newLab(t)
	owner, other := l.guest(), l.guest()
	o := l.bodyOf(owner)
	cardName.Set(o, "Ada")
	doodleBytes.Set(o, bytes.Repeat([]byte{7}, 300))
	for _, item := range []string{"sword", "shield", "potion"} {
		cardItems.Add(o, item)
		cardCounts.Set(o, item, 1)
		cardBadges.Add(o, item)
	}
	l.settle()
	require.ElementsMatch(t, []string{`name "" to "Ada"`, `item 0 "" to "sword"`, `item 1 "" to "shield"`, `item 2 "" to "potion"`}, other.takeHeard())

	other.bytes.Reset()
	cardItems.Set(o, 2, "elixir")
	cardCounts.Set(o, "potion", 5)
	cardBadges.Remove(o, "potion")
	cardName.Set(o, "Ada")
	l.settle()
	require.Equal(t, []string{`item 2 "potion" to "elixir"`}, other.takeHeard())
	for _, clean := range []string{"Ada", "sword", "shield", "\x07\x07\x07"} {
		require.NotContains(t, other.bytes.String(), clean)
	}

	for _, g := range []*guest{owner, other, l.guest()} {
		seen := g.Object(o.ID())
		require.Equal(t, "Ada", cardName.Get(seen))
		require.EqualValues(t, 1, cardLevel.Get(seen))
		require.Equal(t, doodleBytes.Get(o), doodleBytes.Get(seen))
		require.Equal(t, []string{"sword", "shield", "elixir"}, cardItems.Get(seen))
		require.Equal(t, map[string]int32{"sword": 1, "shield": 1, "potion": 5}, cardCounts.Get(seen))
		require.ElementsMatch(t, []string{"sword", "shield"}, cardBadges.Get(seen))
	}
}

func TestNoStateIsSentWhileNothingChanges(t *testing.T) {
	l := newLab(t)
	c := l.connect()
	o := l.roomObject(c.enter())
	cardLevel.Set(o, 1)
	l.run(time.Second)
	require.Empty(t, c.received("EntityState"))
	cardLevel.Set(o, 2)
	cardLevel.Set(o, 3)
	l.run(time.Second)
	// The first component, no collection, and the second SyncVar.
	require.Equal(t, []message{stateMessage(uint32(o.ID()), []byte{1, 10, 0, 0, 0, 0, 0, 0, 0, 0, 2, 6})}, c.received("EntityState"))
}

func (r *rig) roomObject(id gas.EntityID) *server.Object { return r.firstRoom().Object(id) }

func TestConditionsKeepValuesOffTheWire(t *testing.T) {
	l := newLab(t)
	owner, other := l.guest(), l.guest()
	o := l.bodyOf(owner)
	vars := map[string]*behaviour.Var[string]{
		"<pin>": cardPin, "<diary>": diaryText, "<vault>": vaultText, "<mark>": cardMark, "<rumour>": rumourText, "<birth>": cardBirth,
	}
	for value, v := range vars {
		v.Set(o, value)
	}
	cardHand.Add(o, "<ace>")
	late := l.guest()
	for g, visible := range map[*guest][]string{
		owner: {"<pin>", "<diary>", "<vault>", "<ace>"},
		other: {"<mark>", "<rumour>"},
		late:  {"<mark>", "<rumour>", "<birth>"},
	} {
		for value, v := range vars {
			require.Equal(t, slices.Contains(visible, value), v.Get(g.Object(o.ID())) == value, value)
			require.Equal(t, slices.Contains(visible, value), bytes.Contains(g.bytes.Bytes(), []byte(value)), value)
		}
		require.Equal(t, g == owner, cardHand.Len(g.Object(o.ID())) == 1)
		require.Equal(t, g == owner, bytes.Contains(g.bytes.Bytes(), []byte("<ace>")))
	}
}

func TestAnOwnersPropertiesAreValidatedAndPutRight(t *testing.T) {
	l := newLab(t)
	owner, other := l.guest(), l.guest()
	o := l.bodyOf(owner)
	expect := func(level int32, list ...int32) {
		t.Helper()
		l.run(time.Second)
		require.NoError(t, owner.err)
		for _, holder := range []behaviour.Holder{o, owner.own(), other.Object(o.ID())} {
			require.Equal(t, level, wishLevel.Get(holder))
			require.ElementsMatch(t, list, wishList.Get(holder))
		}
	}
	wishLevel.Set(owner.own(), 7)
	wishList.Add(owner.own(), 1)
	wishLevel.Set(other.Object(o.ID()), 7) // which is not sent
	cardLevel.Set(owner.own(), 99)         // nor is this
	expect(7, 1)
	require.EqualValues(t, 1, cardLevel.Get(o))

	wishLevel.Set(owner.own(), 11)
	wishList.Add(owner.own(), 2)
	expect(7, 1, 2)

	// What it changes before it hears of a refusal is overwritten with the rest.
	wishList.Add(owner.own(), -3)
	l.run(tick)
	wishList.Set(owner.own(), 2, 3)
	wishLevel.Set(owner.own(), 8)
	expect(7, 1, 2)

	wishList.Add(owner.own(), 4)
	expect(7, 1, 2, 4)
}

func TestHybridStateFromTheOwnerCountsOnTopOfItsBaselineAndInOrder(t *testing.T) {
	l := newLab(t)
	other, c := l.guest(), l.connect()
	id := c.enter()
	send := func(messageID uint16, baseline uint8, sentAt float64, yaw, want int32) {
		t.Helper()
		gaze := behaviour.NewInstance(labGaze, nil)
		gazeYaw.Set(gaze, yaw)
		out := mirrorproto.NewOutbox(c.conn)
		if out.Time = sentAt; messageID == mirrorproto.IDUnreliableBaseline {
			state := componentState(gazeIndex, func(w *mirrorproto.Writer) { gaze.WriteInitial(w, true) })
			require.NoError(t, mirrorproto.Post(out, mirrorproto.Reliable, mirrorproto.UnreliableBaseline{BaselineTick: baseline, NetID: uint32(id), State: state}))
		} else {
			state := componentState(gazeIndex, func(w *mirrorproto.Writer) { gaze.WriteDelta(w, true, 0) })
			require.NoError(t, mirrorproto.Post(out, mirrorproto.Unreliable, mirrorproto.UnreliableDelta{BaselineTick: baseline, NetID: uint32(id), State: state}))
		}
		_, err := out.Flush()
		require.NoError(t, err)
		l.settle()
		require.Equal(t, want, gazeYaw.Get(other.Object(id)))
	}
	send(mirrorproto.IDUnreliableDelta, 0, 1, 10, 10)
	send(mirrorproto.IDUnreliableBaseline, 5, 2, 20, 20)
	send(mirrorproto.IDUnreliableDelta, 0, 3, 30, 20)
	send(mirrorproto.IDUnreliableDelta, 5, 5, 50, 50)
	send(mirrorproto.IDUnreliableDelta, 5, 4, 40, 50)
}

func TestCommandsCheckOwnership(t *testing.T) {
	inBothReleases(t, func(t *testing.T, l *lab) {
		owner, other, forger := l.guest(), l.guest(), l.connect()
		forger.enter()
		o := l.bodyOf(owner)
		require.NoError(t, owner.own().Call(cmdRename.With("Ada")))
		require.NoError(t, other.Object(o.ID()).Call(cmdPoke.With(1)))
		require.ErrorContains(t, other.Object(o.ID()).Call(cmdRename.With("Bob")), "does not own")
		l.settle()
		forger.exchange(commandMessage(uint32(o.ID()), 0, cmdRename.Function().Hash(l.version), cmdRename.With("Eve").Args()))
		require.Equal(t, "Ada", cardName.Get(o))
		require.EqualValues(t, 2, cardLevel.Get(o))
		require.False(t, forger.closed)
	})
}

func TestCallsReachTheirAudienceAfterSpawnsAndBeforeState(t *testing.T) {
	inBothReleases(t, func(t *testing.T, l *lab) {
		owner, other := l.guest(), l.guest()
		o := l.bodyOf(owner)
		cardName.Set(o, "Ada")
		require.NoError(t, o.Call(rpcAnnounce.With("all")))
		require.NoError(t, o.Call(rpcGossip.With("others")))
		require.NoError(t, o.Owner().Call(o, rpcWhisper.With("one")))
		l.settle()
		require.Equal(t, []string{`all to ""`, `one to ""`, `name "" to "Ada"`}, owner.takeHeard())
		require.Equal(t, []string{`all to ""`, `others to ""`, `name "" to "Ada"`}, other.takeHeard())

		crate, err := l.firstRoom().Spawn("Crate", gas.Vec{}, gas.Vec{})
		require.NoError(t, err)
		require.NoError(t, crate.Call(rpcAnnounce.With("hello")))
		cardName.Set(crate, "Box")
		l.settle()
		require.NoError(t, crate.Call(rpcAnnounce.With("goodbye")))
		crate.Destroy()
		l.settle()
		require.Equal(t, []string{`name "" to "Box"`, `hello to "Box"`, `goodbye to "Box"`}, other.takeHeard())
		require.Nil(t, other.Object(crate.ID()))

		require.Error(t, crate.Call(rpcAnnounce.With("gone")))
		require.ErrorContains(t, o.Call(rpcWhisper.With("")), "Player.Call for a TargetRpc")
		require.ErrorContains(t, l.firstRoom().Match().Call(rpcAnnounce.With("")), "has no component Lab.Card")
	})
}

// channelNoter notes the channel of each remote call that arrives.
type channelNoter struct {
	mirrorproto.Handler
	channels *[]mirrorproto.Channel
}

func (n channelNoter) Receive(ch mirrorproto.Channel, batch []byte) {
	for _, m := range messagesOf(batch) {
		if m.id == mirrorproto.IDRPC || m.id == mirrorproto.IDCommand {
			*n.channels = append(*n.channels, ch)
		}
	}
	n.Handler.Receive(ch, batch)
}

func TestCallsUseTheirChannels(t *testing.T) {
	l := newLab(t)
	var channels []mirrorproto.Channel
	noted := func(accept mirrorproto.Accept) mirrorproto.Accept {
		return func(conn mirrorproto.Conn) mirrorproto.Handler {
			return channelNoter{accept(twoChannels{conn}), &channels}
		}
	}
	c := client.New(client.Options{Clock: l.Now, Behaviours: labTypes})
	l.Connect(sim.Link{}, noted(l.server.Accept), noted(c.Accept))
	l.every(tick, func() {
		_, err := c.Update()
		require.NoError(t, err)
		require.NoError(t, c.Flush())
	})
	l.settle()
	own, match := c.Object(c.Self().ID()), l.bodyOf(l.guest())
	for _, call := range []func() error{
		func() error { return own.Call(cmdRename.With("")) },
		func() error { return own.Call(cmdPoke.With(0)) },
		func() error { return match.Call(rpcAnnounce.With("")) },
		func() error { return match.Call(rpcGossip.With("")) },
	} {
		require.NoError(t, call())
		l.settle()
	}
	require.Equal(t, []mirrorproto.Channel{mirrorproto.Reliable, mirrorproto.Unreliable, mirrorproto.Reliable, mirrorproto.Unreliable}, channels)
}

func TestCustomMessagesGoBothWays(t *testing.T) {
	inBothReleases(t, func(t *testing.T, l *lab) {
		sender, other := l.guest(), l.guest()
		require.NoError(t, sender.Send(labNote.With("hi")))
		l.settle()
		require.Equal(t, []string{"note sent hi", "note hi"}, sender.takeHeard())
		require.Equal(t, []string{"note hi"}, other.takeHeard())
	})
}

func TestUnreadableInputDropsOnlyItsSender(t *testing.T) {
	var nan mirrorproto.Writer
	nan.Float32(float32(math.NaN()))
	for name, bad := range map[string]func(id uint32) message{
		"arguments": func(id uint32) message { return commandMessage(id, 0, cmdRename.Function().Hash(0), []byte{9}) },
		"NaN":       func(id uint32) message { return commandMessage(id, 0, cmdPoke.Function().Hash(0), nan.Bytes()) },
		"state":     func(id uint32) message { return stateMessage(id, []byte{1 << wishIndex, 1, 0}) },
		"message":   func(uint32) message { return message{id: labNote.Function().Hash(0), body: []byte{9}} },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			other, c := l.guest(), l.connect()
			c.exchange(bad(uint32(c.enter())))
			require.NoError(t, other.own().Call(cmdRename.With("Ada")))
			l.settle()
			require.True(t, c.closed)
			require.Contains(t, l.log.String(), "client dropped")
			require.Equal(t, "Ada", cardName.Get(other.own()))
		})
	}
}

func TestAPanicInAHandlerEndsOnlyItsRoom(t *testing.T) {
	l := newLab(t)
	culprit := l.guest()
	elsewhere := l.join(client.Options{Room: "other", Behaviours: labTypes})
	require.NoError(t, culprit.own().Call(cmdRename.With("panic")))
	l.run(time.Second)
	require.ErrorContains(t, culprit.err, "an error on the server")
	require.Equal(t, []string{"other"}, l.rooms())

	own := elsewhere.Object(elsewhere.Self().ID())
	require.NoError(t, own.Call(cmdRename.With("Ada")))
	l.settle()
	require.Equal(t, "Ada", cardName.Get(own))
}

// FuzzOwnersInput has a seated owner send Commands and states, with a teleport
// between them. Whatever they hold, the room and its other client carry on.
func FuzzOwnersInput(f *testing.F) {
	wish := behaviour.NewInstance(labWish, nil)
	wishLevel.Set(wish, 11)
	wishList.Add(wish, 1)
	wishState := componentState(wishIndex, func(w *mirrorproto.Writer) { wish.WriteDelta(w, true, 0) })
	f.Add(false, uint8(0), cmdRename.Function().Hash(0), cmdRename.With("Ada").Args(), wishState)
	f.Add(false, uint8(7), transform.CmdTeleport.Hash(0), make([]byte, 12), []byte{0x80, 7, 2, 0, 2, 0xff, 0xe9, 0xfa, 0xdf})
	f.Add(true, uint8(7), transform.CmdSync.Hash(0), []byte{9, 0, 0, 0x80, 0x3f}, wishState)
	configs := map[bool]func(*server.Config){}
	for unreliable, kind := range map[bool]string{false: "Reliable", true: "Unreliable"} {
		text := bytes.Replace([]byte(labGame), []byte("Lab.Unheard"), []byte("{type: Mirror.NetworkTransform"+kind+", allowTeleport: true}"), 1)
		configs[unreliable] = labConfig(f, string(text))
	}
	f.Fuzz(func(t *testing.T, unreliable bool, index uint8, hash uint16, args, state []byte) {
		if len(args)+len(state) > 4000 || bytes.Contains(args, []byte("panic")) {
			t.Skip()
		}
		l := &lab{rig: newRig(t, configs[unreliable])}
		other, c := l.guest(), l.connect()
		id := c.enter()
		for ping := range 3 {
			var pong mirrorproto.Writer
			pong.Float64(float64(ping))
			pong.Raw(make([]byte, 16))
			if !c.closed {
				c.exchange(commandMessage(uint32(id), index, hash, args), stateMessage(uint32(id), state), msg("Pong", pong.Bytes()...))
				l.settle()
				_ = l.world().Teleport(id, gas.Vec{}, flatVec(1, 0)) // it may have been dropped
			}
		}
		l.settle()
		require.NoError(t, other.err)
		require.NotContains(t, l.log.String(), "panicked")
		if o := l.roomObject(id); o != nil {
			require.LessOrEqual(t, wishLevel.Get(o), int32(10))
			require.Equal(t, wishList.Get(o), wishList.Get(other.Object(id)))
			require.True(t, other.Object(id).Pose().Finite())
		}
	})
}
