package server_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

// These tests combine the calls for players and scenes: in one tick, and from within each other's hooks.

func objectNamed(room *server.Room, name string) (found *server.Object) {
	for o := range room.Objects() {
		if o.Name() == name {
			found = o
		}
	}
	return found
}

// respawnPlace slays the player, and returns where it comes back.
func (p *player) respawnPlace() gas.Vec {
	r := p.rig
	r.do(r.room(), func() error { return r.world().Apply(gas.Application{Effect: "Slay", Target: p.Self().ID()}) })
	r.run(6 * time.Second)
	require.False(r.t, p.Self().Dead())
	return p.Self().Position()
}

const camp = `
  Camp: {path: Assets/Camp.unity, starts: [{team: Red, at: [0, 0, -50]}, {team: Blue, at: [0, 0, 50]}]}
`

func TestAPlayerRespawnsAtAStartThatIsStillItsOwn(t *testing.T) {
	t.Run("after a change of scene", func(t *testing.T) {
		r := newRealm(t, "")
		p := r.join(client.Options{})
		require.NoError(t, clientOf(r.room(), 0).Object().DontDestroyOnLoad())
		r.do(r.room(), func() error { return r.room().ChangeScene("Cave") })
		require.Equal(t, whole(30, 0), p.respawnPlace())
	})
	t.Run("after a change of team", func(t *testing.T) {
		r := newRealm(t, camp)
		p := r.join(client.Options{Team: "Red"})
		r.do(r.room(), func() error { return r.room().ChangeScene("Camp") })
		r.do(r.room(), func() error { return clientOf(r.room(), 0).SetTeam("Blue") })
		require.Equal(t, whole(0, -50), p.Self().Position())
		require.Equal(t, whole(0, 50), p.respawnPlace())
	})
	t.Run("after its start is unloaded", func(t *testing.T) {
		r := newRealm(t, camp, func(c *server.Config) {
			c.Hooks.Start = func(room *server.Room) {
				require.NoError(t, errors.Join(room.ChangeScene("Annex"), room.LoadScene("Camp")))
			}
		})
		p := r.join(client.Options{Team: "Red"})
		require.Equal(t, whole(0, -50), p.Self().Position())
		r.do(r.room(), func() error { return errors.Join(r.room().LoadScene("Cave"), r.room().UnloadScene("Camp")) })
		require.Equal(t, whole(30, 0), p.respawnPlace())
	})
}

func TestAChangeOfTeamAndUnitLeavesThePlayerInPlace(t *testing.T) {
	r := newRealm(t, "")
	c := r.join(client.Options{Team: "Red"})
	p := clientOf(r.room(), 0)
	r.do(r.room(), func() error { return r.world().Teleport(p.Entity(), whole(3, 4), gas.Vec{}) })
	r.do(r.room(), func() error { return errors.Join(p.SetTeam("Blue"), p.SetUnit("Knight")) })
	require.Equal(t, []any{"Blue", "Knight", whole(3, 4)}, []any{c.Self().Team(), c.Self().Unit(), c.Self().Position()})
}

func TestASurvivorThatChangesUnitStillSurvives(t *testing.T) {
	for ticksBetween := range 4 {
		r := newRealm(t, "")
		c := r.join(client.Options{})
		room, p := r.room(), clientOf(r.room(), 0)
		require.NoError(t, p.Object().DontDestroyOnLoad())
		r.do(room, func() error { return r.world().Apply(gas.Application{Effect: "Hurt", Target: p.Entity()}) })
		r.ran()

		require.NoError(t, p.SetUnit("Knight"))
		r.run(time.Duration(ticksBetween) * tick)
		r.do(room, func() error { return room.ChangeScene("Cave") })
		self := c.Self()
		require.True(t, self.Exists(), ticksBetween)
		require.Equal(t, []any{"Knight", attributes.FromInt(270), whole(30, 0)}, []any{self.Unit(), self.Current("Health"), self.Position()})
		require.Equal(t, "[Ready]", r.ran())
	}
}

func TestAChangeOfSceneLetsInASurvivorThatWasJustPutOut(t *testing.T) {
	r := newRealm(t, "")
	c := r.join(client.Options{})
	o := clientOf(r.room(), 0).Object()
	r.do(r.room(), func() error {
		o.Destroy()
		return errors.Join(o.DontDestroyOnLoad(), r.room().ChangeScene("Cave"))
	})
	require.NotNil(t, c.Player())
}

func TestWhatCannotBeAPlayer(t *testing.T) {
	r := newRealm(t, "")
	r.join(client.Options{})
	p := clientOf(r.room(), 0)
	require.ErrorContains(t, p.SetObject(p.State()), "state")
	require.NoError(t, p.SetUnit("Knight"))
	require.ErrorContains(t, p.SetObject(p.Object()), "no longer exists")
}

func TestAPlayerCannotBeGivenWhileItIsTakenAway(t *testing.T) {
	var errs []error
	r := newRealm(t, "", func(c *server.Config) {
		c.Hooks.Leave = func(room *server.Room, _ *server.Player) {
			cursor, _ := room.Spawn("Cursor", gas.Vec{}, gas.Vec{})
			first := clientOf(room, 0)
			errs = append(errs, first.SetUnit("Knight"), first.Spawn(gas.Spawn{}), first.SetObject(cursor))
		}
	})
	first, second := r.join(client.Options{}), r.join(client.Options{})
	r.do(r.room(), func() error { return r.room().ChangeScene("Cave") })
	first.requireInStep()
	second.requireInStep()
	r.do(r.room(), func() error { return clientOf(r.room(), 0).SetObject(nil) })
	require.Len(t, errs, 9)
	require.NotContains(t, errs, nil)
}

func TestTheSpawnHookOfAStateMayTakeThePlayerAway(t *testing.T) {
	r := newRealm(t, "", func(c *server.Config) {
		c.Hooks.Spawn = func(_ *server.Room, o *server.Object) {
			if o.Name() == "Card" {
				require.NoError(t, o.Owner().SetObject(nil))
			}
		}
	})
	r.join(client.Options{})
	require.Empty(t, r.log.String())
	require.Equal(t, "[Enter Ready]", r.ran())
}

func TestTheSpawnHookOfTheMatchMayLoadAScene(t *testing.T) {
	r := newRealm(t, "matchPrefab: Cursor", func(c *server.Config) {
		c.Hooks.Spawn = func(room *server.Room, o *server.Object) {
			if o.Name() == "Cursor" {
				require.NoError(t, room.LoadScene("Cave"))
			}
		}
	})
	require.Equal(t, []string{"Card", "Cursor", "Dummy", "Mage", "Troll", "Well"}, r.join(client.Options{}).objectNames())
	require.Len(t, slices.Collect(r.room().Objects()), 6)
}

func TestAnObjectThatALeaverNeverGotIsFree(t *testing.T) {
	r := newRealm(t, "")
	r.join(client.Options{})
	r.join(client.Options{})
	stayer, leaver, npc := clientOf(r.room(), 0), clientOf(r.room(), 1), r.room().Object(dummy)
	r.do(r.room(), func() error {
		leaver.Kick("out")
		return leaver.SetObject(npc)
	})
	r.do(r.room(), func() error { return stayer.SetObject(npc) })
}

func TestUnloadingASceneSparesSurvivorsAndFreesPlayers(t *testing.T) {
	r := newRealm(t, "")
	c := r.join(client.Options{})
	room := r.room()
	r.do(room, func() error { return room.LoadScene("Annex") })
	pet := room.Object(c.Self().ID() + 1)
	require.NoError(t, pet.DontDestroyOnLoad())
	r.do(room, func() error { return clientOf(room, 0).SetObject(room.Object(pet.ID() + 1)) })
	require.Equal(t, "Guard", c.Player().Name())
	r.ran()

	r.do(room, func() error { return room.UnloadScene("Annex") })
	require.Equal(t, "[Leave]", r.ran())
	require.NotNil(t, c.Object(pet.ID()))
	c.AddPlayer()
	r.settle()
	require.NotNil(t, c.Player())
}

func TestNobodyThinksOnceItsSceneIsGone(t *testing.T) {
	r := newRealm(t, "", func(c *server.Config) {
		c.Hooks.Tick = func(room *server.Room, _ []gas.Event) {
			if room.World().Tick() == 3 {
				require.NoError(t, room.ChangeScene("Cave"))
			}
		}
		c.Hooks.Think = map[string]func(*server.Room, gas.AbilitySystemComponent){"Dummy": func(room *server.Room, npc gas.AbilitySystemComponent) {
			require.Equal(t, npc.ID() == dummy, room.Scene() == "Town")
		}}
	})
	r.join(client.Options{})
}

func TestALeaverOfTheTickThatChangesSceneStartsAfresh(t *testing.T) {
	r := newRealm(t, "", loginByTicket, func(c *server.Config) {
		c.Hooks.Exit = func(room *server.Room, p *server.Player) {
			if p.Identity().Player == "bob" {
				require.NoError(t, room.ChangeScene("Cave"))
			}
		}
	})
	r.join(client.Options{Ticket: "keeps the room open"})
	ada, bob := r.join(client.Options{Ticket: "ada"}), r.join(client.Options{Ticket: "bob"})
	ada.Close()
	bob.Close()
	r.settle()
	require.Equal(t, whole(30, 0), r.join(client.Options{Ticket: "ada"}).Self().Position())
}

func TestAPlayerWithAnotherObjectIsNotToldThatItHasItsUnit(t *testing.T) {
	r := newRealm(t, "")
	c := r.join(client.Options{})
	r.do(r.room(), func() error { return clientOf(r.room(), 0).SetObject(objectNamed(r.room(), "Dummy")) })
	require.Error(t, c.choose("Mage"))
}

func TestAnEarlierGiftDoesNotTakeAPlayersObject(t *testing.T) {
	r := newRealm(t, "")
	r.join(client.Options{})
	r.join(client.Options{})
	room, npc := r.room(), r.room().Object(dummy)
	first, second := clientOf(room, 0), clientOf(room, 1)
	r.do(room, func() error {
		return errors.Join(npc.DontDestroyOnLoad(), npc.SetOwner(first), room.ChangeScene("Cave"), second.SetObject(npc))
	})
	require.Same(t, second, npc.Owner())
}

func TestAChangeOfUnitRenewsNoSpawnProtection(t *testing.T) {
	r := newRig(t, gameFromText(t, `
version: 1
players: [Mage, Knight]
unitChange: always
attributes: {Armor: , Reach: }
units:
  Mage: {assetId: 1, attributes: {Armor: 0, Reach: 0}, effects: [Protected]}
  Knight: {assetId: 2, attributes: {Armor: 0, Reach: 0}, effects: [Protected, Lance]}
effects:
  Protected: {duration: 3s, modifiers: [{attribute: Armor, add: 100}]}
  Lance: {duration: infinite, modifiers: [{attribute: Reach, add: 2}]}
`))
	p := r.join(client.Options{})
	require.Equal(t, attributes.FromInt(100), p.Self().Current("Armor"))
	r.run(3 * time.Second)
	require.NoError(t, p.choose("Knight"))
	require.Zero(t, p.Self().Current("Armor"))
	require.Equal(t, attributes.FromInt(2), p.Self().Current("Reach"))
}

func TestAClientWithNoPlayerHearsNothingOfTheFight(t *testing.T) {
	r := newRig(t, gameFromText(t, `
version: 1
players: [Mage]
attributes: {Health: }
units: {Mage: {assetId: 1, attributes: {Health: 10}, abilities: [Cloud]}}
abilities: {Cloud: {effects: [{area: Cloud}]}}
areas: {Cloud: {shape: {sphere: 3}, duration: 10s}}
`))
	idler, fighter := r.join(client.Options{NoPlayer: true}), r.join(client.Options{})
	_, err := fighter.Activate("Cloud", gas.Target{})
	require.NoError(t, err)
	idler.requireAudit()
	require.NotZero(t, fighter.count(gas.ObjectAdded))
	require.Empty(t, idler.events)
}
