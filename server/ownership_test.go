package server_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

func (r *rig) seatOf(p *player) *server.Player { return r.roomObject(p.Self().ID()).Owner() }

func (k *track) pet() *server.Object {
	id, err := k.world().Spawn(gas.Spawn{Unit: "Pet", Position: flatVec(-5, -5)})
	require.NoError(k.t, err)
	k.settle()
	return k.roomObject(id)
}

func TestEachRoleOnBothEnds(t *testing.T) {
	l := newLab(t)
	owner, other := l.guest(), l.guest()
	crate, err := l.firstRoom().Spawn("Crate", gas.Vec{}, gas.Vec{})
	require.NoError(t, err)
	require.NoError(t, crate.SetOwner(l.seatOf(owner.player)))
	l.settle()
	require.Equal(t, mirrorproto.Authority, crate.Role())
	for g, role := range map[*guest]mirrorproto.Role{owner: mirrorproto.AutonomousProxy, other: mirrorproto.SimulatedProxy} {
		require.Equal(t, role, crate.RoleFor(l.seatOf(g.player)))
		require.Equal(t, role, g.Object(crate.ID()).Role())
	}

	proxy := owner.Object(crate.ID())
	require.NoError(t, crate.SetReplication(ruleset.Replication{Relevance: ruleset.ServerOnly}))
	l.settle()
	require.Equal(t, mirrorproto.ServerOnly, crate.Role())
	require.Equal(t, mirrorproto.NoRole, crate.RoleFor(crate.Owner()))
	require.Equal(t, mirrorproto.NoRole, proxy.Role())
	require.Nil(t, other.Object(crate.ID()))
}

func TestANewOwnerGetsTheOwnersStateAndRights(t *testing.T) {
	inBothReleases(t, func(t *testing.T, l *lab) {
		first, second := l.guest(), l.guest()
		crate, err := l.firstRoom().Spawn("Crate", gas.Vec{}, gas.Vec{})
		require.NoError(t, err)
		require.NoError(t, crate.SetOwner(l.seatOf(first.player)))
		cardPin.Set(crate, "<pin>")
		vaultText.Set(crate, "<vault>")
		rumourText.Set(crate, "<rumour>")
		cardHand.Add(crate, "<ace>")
		l.settle()
		was, is := first.Object(crate.ID()), second.Object(crate.ID())

		// These two are still on their way at the change.
		require.NoError(t, was.Call(cmdRename.With("late")))
		wishList.Add(was, 1)
		require.NoError(t, crate.SetOwner(l.seatOf(second.player)))
		l.settle()
		require.Equal(t, []mirrorproto.Role{mirrorproto.SimulatedProxy, mirrorproto.AutonomousProxy}, []mirrorproto.Role{was.Role(), is.Role()})
		require.Equal(t, []string{"<pin>", "<vault>", "<ace>", "<rumour>"}, []string{cardPin.Get(is), vaultText.Get(is), cardHand.At(is, 0), rumourText.Get(was)})
		require.Empty(t, cardName.Get(crate))

		require.NoError(t, is.Call(cmdRename.With("mine")))
		wishList.Add(is, 2)
		cardPin.Set(crate, "<new pin>")
		l.run(time.Second)
		require.Equal(t, "mine", cardName.Get(was))
		require.Equal(t, []int32{2}, wishList.Get(was))
		require.Equal(t, "<new pin>", cardPin.Get(is))
		require.NotContains(t, first.bytes.String(), "<new pin>")

		require.ErrorContains(t, l.bodyOf(first).SetOwner(nil), "cannot change owner")
		require.ErrorContains(t, crate.Owner().State().SetOwner(nil), "cannot change owner")
	})
}

func TestMovementContinuesAcrossChangesOfOwner(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		first, second, observer := k.runner(), k.runner(), k.runner()
		first.wire.RoundTrip, second.wire.RoundTrip = 400*time.Millisecond, 100*time.Millisecond
		cart, err := k.firstRoom().Spawn("Cart", flatVec(-5, -5), gas.Vec{})
		require.NoError(t, err)
		for _, o := range []*server.Object{k.pet(), cart} {
			k.run(time.Second)
			walking := true
			k.every(tick, func() {
				for _, p := range []*player{first, second} {
					if proxy := p.Object(o.ID()); walking && proxy.Role() == mirrorproto.AutonomousProxy {
						at, _ := wire.Position(proxy.Pose().Position)
						require.NoError(t, proxy.Move(at.Add(flatVec(0.2, 0)), gas.Vec{}))
					}
				}
			})
			// The first has it back before it hears that it was gone.
			for _, turn := range []struct {
				owner *server.Player
				ticks time.Duration
			}{{k.seatOf(first), 30}, {k.seatOf(second), 2}, {k.seatOf(first), 30}, {nil, 10}, {k.seatOf(second), 30}} {
				before := k.where(o.ID()).X
				require.NoError(t, o.SetOwner(turn.owner))
				k.run(turn.ticks * tick)
				if turn.ticks == 30 {
					require.InDelta(t, 4.8, k.where(o.ID()).X-before, 0.9, "it walks for all but a round trip")
				}
			}
			walking = false
			k.run(time.Second)
			k.requireAgreed(o.ID(), second.Object(o.ID()).Pose().Position, first, second, observer)
		}
		require.Empty(t, k.corrections())
	})
}

func TestAbilitiesFollowTheOwner(t *testing.T) {
	k := newTrack(t, "Reliable", mirrorproto.V96_11_0)
	players, pet := []*player{k.runner(), k.runner()}, k.pet()
	players[0].wire.RoundTrip = 300 * time.Millisecond
	issued := map[uuid.UUID]*player{}
	k.every(tick, func() {
		for _, p := range players {
			if proxy := p.Object(pet.ID()); proxy.Role() == mirrorproto.AutonomousProxy {
				guid, err := proxy.Activate("Jab", gas.Target{Direction: flatVec(1, 0)})
				require.NoError(t, err)
				require.Nil(t, issued[guid], "%v is used twice", guid)
				issued[guid] = p
			}
		}
	})
	for turn := range 4 {
		owner, other := players[turn%2], players[1-turn%2]
		require.NoError(t, pet.SetOwner(k.seatOf(owner)))
		k.run(time.Second)
		require.EqualValues(t, 77, owner.View().Entity(pet.ID()).Current("Mana").Float64())
		require.Zero(t, other.View().Entity(pet.ID()).Current("Mana"))
		_, err := other.Object(pet.ID()).Activate("Jab", gas.Target{Direction: flatVec(1, 0)})
		require.ErrorContains(t, err, "does not own")
	}
	before := players[1].View().Entity(pet.ID()).Position()
	guid, err := players[1].Object(pet.ID()).Activate("Rush", gas.Target{Direction: flatVec(1, 0)})
	require.NoError(t, err)
	issued[guid] = players[1]
	require.Equal(t, before.Add(flatVec(4, 0)), players[1].View().Entity(pet.ID()).Motion().To, "it is predicted")
	require.NoError(t, pet.SetOwner(nil))
	k.run(time.Second)

	for _, p := range players {
		require.NoError(t, p.err)
		require.Greater(t, p.count(gas.Accepted), 15)
		require.Positive(t, p.count(gas.Refused))
		for _, ev := range p.events {
			if ev.Kind == gas.Accepted || ev.Kind == gas.Refused {
				require.Same(t, p, issued[ev.GUID], "each request has one verdict")
				delete(issued, ev.GUID)
			}
		}
	}
	require.Empty(t, issued)
}

func TestWhatALeaverOwnsIsDestroyedUnlessGivenAway(t *testing.T) {
	var heir *server.Player
	var heirlooms []*server.Object
	k := newTrack(t, "Reliable", mirrorproto.V96_11_0)
	k.onLeave = func() {
		for _, o := range heirlooms {
			require.NoError(t, o.SetOwner(heir))
		}
	}
	leaver, stayer := k.runner(), k.runner()
	cart := func() *server.Object {
		o, err := k.firstRoom().Spawn("Cart", gas.Vec{}, gas.Vec{})
		require.NoError(t, err)
		return o
	}
	lost, seat := []*server.Object{k.pet(), cart()}, k.seatOf(leaver)
	heir, heirlooms = k.seatOf(stayer), []*server.Object{k.pet(), cart()}
	for _, o := range append(lost, heirlooms...) {
		require.NoError(t, o.SetOwner(seat))
	}
	k.settle()
	leaver.Close()
	k.settle()
	for _, o := range append(lost, seat.Object()) {
		require.Nil(t, k.roomObject(o.ID()))
		require.Nil(t, stayer.Object(o.ID()))
		require.False(t, stayer.View().Entity(o.ID()).Exists())
	}
	for _, o := range heirlooms {
		require.Equal(t, mirrorproto.AutonomousProxy, stayer.Object(o.ID()).Role())
		require.ErrorContains(t, o.SetOwner(seat), "not in this room")
	}
}
