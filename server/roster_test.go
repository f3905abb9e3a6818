package server_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const returnGame = `version: 1
tickRate: 20
seats: 4
players: [Mage, Knight]
teams: [Red, Blue]
starts: [{team: Red, at: [0, 0, -5]}, {team: Blue, at: [0, 0, 5]}]
death: {attribute: Health}
attributes: {Health: , Mana: {max: 50}, Armor: }
units:
  Mage: {assetId: 1, attributes: {Health: 100, Mana: 50, Armor: 5}, abilities: [Ult], respawn: 1m}
  Knight: {assetId: 2, attributes: {Health: 100, Armor: 5}, respawn: 1m}
  Mob: {assetId: 3}
npcs: [{unit: Mob}]
abilities: {Ult: {cooldown: 60m, cost: {Mana: 10}}}
effects:
  Wound: {modifiers: [{attribute: Health, add: -70}]}
  Curse: {duration: 2m, modifiers: [{attribute: Armor, add: -3}]}
`

// returns is a server at which a player with tickets leaves and comes back.
type returns struct {
	*graced
	issue func(auth.Identity) string
}

func newReturns(t *testing.T) *returns {
	tickets, issue := ticketOffice(t)
	return &returns{graced: newGraced(t, tickets, gameFromText(t, returnGame)), issue: issue}
}

func (r *returns) login(name string, wishes client.Options) *player {
	wishes.Ticket = r.issue(auth.Identity{Player: name})
	return r.join(wishes)
}

func (r *returns) roomOf(p *player) *server.Room {
	r.t.Helper()
	require.NoError(r.t, p.err)
	rooms := r.server.Rooms()
	return rooms[slices.IndexFunc(rooms, func(room *server.Room) bool { return room.Name() == p.Room() })]
}

// entity returns the server's view of a player.
func (r *returns) entity(p *player) gas.AbilitySystemComponent {
	r.t.Helper()
	return r.roomOf(p).World().Entity(p.Self().ID())
}

func (r *returns) suffer(p *player, effects ...string) {
	const mob = 1
	for _, effect := range effects {
		require.NoError(r.t, r.roomOf(p).World().Apply(gas.Application{Effect: effect, Target: p.Self().ID(), Source: mob}))
	}
	r.settle()
}

func (r *returns) castUlt(p *player) error {
	_, err := p.Activate("Ult", gas.Target{})
	r.settle()
	return err
}

func (r *returns) leave(p *player) {
	p.Close()
	r.settle()
}

func (r *returns) requireAgrees(p *player) {
	r.t.Helper()
	p.RequestAudit()
	r.run(time.Second + 6*tick)
	difference, done := p.Audit()
	require.True(r.t, done)
	require.Empty(r.t, difference)
}

// onEveryWayOut runs a test for each way of leaving, with and without somebody who keeps the room open.
func onEveryWayOut(t *testing.T, test func(t *testing.T, r *returns, p *player, leave func())) {
	for name, leave := range map[string]func(*returns, *player){
		"a goodbye": (*returns).leave,
		"a kick": func(r *returns, _ *player) {
			r.joined[0].Kick("out")
			r.settle()
		},
		"the end of the grace": func(r *returns, p *player) {
			p.lose()
			r.run(grace + time.Second)
		},
		"another room": func(r *returns, _ *player) { r.login("ann", client.Options{Room: "elsewhere"}) },
		"a goodbye that the room has yet to see": func(r *returns, p *player) {
			r.stall(2 * time.Second)
			p.Close()
		},
		"another room, which this one has yet to see": func(r *returns, _ *player) {
			r.stall(2 * time.Second)
			r.login("ann", client.Options{Room: "elsewhere"})
		},
	} {
		for company, alone := range map[string]bool{"alone": true, "in company": false} {
			t.Run(name+", "+company, func(t *testing.T) {
				r := newReturns(t)
				p := r.login("ann", client.Options{Room: "duel", Team: "Blue"})
				if !alone {
					r.login("bob", client.Options{Room: "duel"})
				}
				test(t, r, p, func() { leave(r, p) })
			})
		}
	}
}

func (r *returns) stall(d time.Duration) {
	r.frozen = true
	r.At(r.Now()+d, func() { r.frozen = false })
}

// comeBack wishes for the other team.
func (r *returns) comeBack(room string) *player {
	p := r.login("ann", client.Options{Room: room, Team: "Red"})
	r.run(3 * time.Second)
	return p
}

func TestLeavingUndoesNothing(t *testing.T) {
	onEveryWayOut(t, func(t *testing.T, r *returns, p *player, leave func()) {
		far := gas.Vec{X: attributes.FromInt(30)}
		require.NoError(t, r.castUlt(p))
		require.NoError(t, r.roomOf(p).World().Teleport(p.Self().ID(), far, gas.Vec{}))
		r.suffer(p, "Wound", "Curse")
		leave()

		p = r.comeBack("duel")
		e := r.entity(p)
		assert.Equal(t, "Blue", e.Team())
		assert.Equal(t, far, e.Position())
		assert.EqualValues(t, []int64{30, 40, 2}, []int64{e.Current("Health").Int(), e.Current("Mana").Int(), e.Current("Armor").Int()})
		require.ErrorIs(t, r.castUlt(p), gas.Cooldown)
		r.requireAgrees(p)
		r.run(2 * time.Minute)
		assert.EqualValues(t, 5, r.entity(p).Current("Armor").Int())
	})
}

func TestTheDeadComeBackDeadAndRespawnOnTimeAtTheirStart(t *testing.T) {
	onEveryWayOut(t, func(t *testing.T, r *returns, p *player, leave func()) {
		start := r.entity(p).Position()
		require.NoError(t, r.roomOf(p).World().Teleport(p.Self().ID(), gas.Vec{X: attributes.FromInt(30)}, gas.Vec{}))
		r.suffer(p, "Wound", "Wound")
		died := r.Now()
		leave()
		p = r.comeBack("duel")
		r.RunUntil(died+57*time.Second, nil)
		assert.True(t, r.entity(p).Dead())
		r.RunUntil(died+63*time.Second, nil)
		assert.False(t, r.entity(p).Dead())
		assert.Equal(t, start, r.entity(p).Position())
		r.requireAgrees(p)
	})
}

func TestAnEffectWaitsForALeaver(t *testing.T) {
	r := newReturns(t)
	p := r.login("ann", client.Options{Room: "duel"})
	r.run(time.Minute)
	r.suffer(p, "Curse")
	r.leave(p)
	r.run(100 * time.Second)
	p = r.login("ann", client.Options{Room: "duel"})
	r.run(117 * time.Second)
	assert.EqualValues(t, 2, r.entity(p).Current("Armor").Int())
	r.run(4 * time.Second)
	assert.EqualValues(t, 5, r.entity(p).Current("Armor").Int())
}

func TestAnotherUnitDodgesNothing(t *testing.T) {
	r := newReturns(t)
	r.login("bob", client.Options{Room: "duel"})
	p := r.login("ann", client.Options{Room: "duel"})
	require.NoError(t, r.castUlt(p))
	r.suffer(p, "Wound")
	as := func(unit string, away time.Duration) string {
		r.leave(p)
		r.run(away)
		p = r.login("ann", client.Options{Room: "duel", Unit: unit})
		assert.EqualValues(t, 30, r.entity(p).Current("Health").Int())
		return p.role()
	}
	assert.Equal(t, "Blue Mage", as("Knight", 0))
	assert.Equal(t, "Blue Knight", as("Knight", 5*time.Minute))
	assert.Equal(t, "Blue Mage", as("Mage", 5*time.Minute))
	require.ErrorIs(t, r.castUlt(p), gas.Cooldown)
}

func TestACastThatLandsAsItsCasterLeavesIsPaidFor(t *testing.T) {
	game := strings.NewReplacer(
		"cooldown: 60m", "cooldown: 60m, castTime: 500ms, target: entity, effects: [Wound]",
		"Mob: {", "Mob: {attributes: {Health: 100}, ",
	).Replace(returnGame)
	for _, backAtOnce := range []bool{false, true} {
		outcomes := map[[2]int64]bool{}
		for wait := range 14 {
			tickets, issue := ticketOffice(t)
			r := &returns{graced: newGraced(t, tickets, gameFromText(t, game)), issue: issue}
			r.login("bob", client.Options{})
			p := r.login("ann", client.Options{})
			_, err := p.Activate("Ult", gas.Target{Entity: dummy})
			require.NoError(t, err)
			r.run(time.Duration(wait) * tick)
			if p.Close(); !backAtOnce {
				r.settle()
			}
			mana := r.entity(r.comeBack("")).Current("Mana")
			outcomes[[2]int64{r.world().Entity(dummy).Current("Health").Int(), mana.Int()}] = true
		}
		assert.Equal(t, map[[2]int64]bool{{100, 50}: true, {30, 40}: true}, outcomes, "the target's Health and the caster's Mana")
	}
}

func TestARoomThatOpensAgainUnderOtherRulesKeepsOnlyTheTeam(t *testing.T) {
	r := newReturns(t)
	p := r.login("ann", client.Options{Room: "duel", Team: "Blue"})
	require.NoError(t, r.castUlt(p))
	for _, cooldown := range []string{"60m", "90m"} {
		r.leave(p)
		game, err := ruleset.Parse(strings.Replace(returnGame, "60m", cooldown, 1))
		require.NoError(t, err)
		require.NoError(t, r.server.Reload(game))
		p = r.comeBack("duel")
		assert.Equal(t, "Blue Mage", p.role())
		assert.Equal(t, cooldown == "90m", r.castUlt(p) == nil)
	}
}

func TestAPlayerWhoNamesNoRoomComesBackToItsOwn(t *testing.T) {
	r := newReturns(t)
	var crowd []*player
	for _, name := range []string{"a", "b", "c", "d"} {
		crowd = append(crowd, r.login(name, client.Options{}))
	}
	p := r.login("ann", client.Options{})
	require.NoError(t, r.castUlt(p))

	r.leave(p)
	p = r.comeBack("")
	assert.Equal(t, "room-2", p.Room(), "which had closed")
	require.ErrorIs(t, r.castUlt(p), gas.Cooldown)

	assert.Equal(t, "room-2", r.login("bob", client.Options{}).Room(), "and is public again")
	r.leave(crowd[0])
	r.leave(p)
	p = r.comeBack("")
	assert.Equal(t, "room-2", p.Room(), "though an older one has a seat")
	require.ErrorIs(t, r.castUlt(p), gas.Cooldown)
}

func TestALogOfAReturnVerifies(t *testing.T) {
	tickets, issue := ticketOffice(t)
	logged, finish := newLoggedRig(t, tickets, gameFromText(t, returnGame))
	r := &returns{graced: &graced{rig: logged}, issue: issue}
	r.login("bob", client.Options{})
	p := r.login("ann", client.Options{})
	require.NoError(t, r.castUlt(p))
	r.suffer(p, "Wound", "Curse")
	r.leave(p)
	require.ErrorIs(t, r.castUlt(r.comeBack("")), gas.Cooldown)
	requireVerifies(t, finish(), gas.Extensions{})
}

func TestANewMatchStartsAfresh(t *testing.T) {
	for name, next := range map[string]func(*returns, *player) (room string){
		"another room": func(*returns, *player) string { return "other" },
		"a room that was ended": func(r *returns, p *player) string {
			r.roomOf(p).End()
			return "duel"
		},
		"a room that has long been closed": func(r *returns, p *player) string {
			r.leave(p)
			r.run(5 * time.Minute)
			return "duel"
		},
		"a room that the game opens anew": func(r *returns, p *player) string {
			r.leave(p)
			_, err := r.server.ReserveRoom("duel", 0)
			require.NoError(r.t, err)
			return "duel"
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReturns(t)
			p := r.login("ann", client.Options{Room: "duel", Team: "Blue"})
			require.NoError(t, r.castUlt(p))
			p = r.comeBack(next(r, p))
			assert.Equal(t, "Red Mage", p.role())
			require.NoError(t, r.castUlt(p))
		})
	}
}

func TestALeaverCannotOverfillItsTeam(t *testing.T) {
	r := newReturns(t)
	blue := client.Options{Room: "duel", Team: "Blue"}
	p := r.login("ann", blue)
	r.login("bob", blue)
	r.leave(p)
	r.login("cat", blue)
	r.comeBack("duel").requireRefused(`team "Blue" is full`)
}

func TestATicketMovesALeaverToAnotherTeamOnlyAfterAWhile(t *testing.T) {
	r := newReturns(t)
	r.login("bob", client.Options{Room: "duel"})
	p := r.login("ann", client.Options{Room: "duel", Team: "Blue"})
	require.NoError(t, r.castUlt(p))
	r.leave(p)
	red := client.Options{Ticket: r.issue(auth.Identity{Player: "ann", Room: "duel", Team: "Red"})}
	r.join(red).requireRefused(`cannot change to "Red"`)
	r.run(5 * time.Minute)
	p = r.join(red)
	assert.Equal(t, "Red Mage", p.role())
	assert.EqualValues(t, -5, r.entity(p).Position().Z.Int(), "not among its new enemies")
	require.ErrorIs(t, r.castUlt(p), gas.Cooldown)
}
