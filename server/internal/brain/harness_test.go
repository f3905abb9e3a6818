package brain_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// common leaves out the brain Mind, which an Imp has.
const common = `
version: 1
teams: [Good, Evil]
players: [Hero]
playerTeams: [Good]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0, max: 100}, Speed: }
units:
  Hero: {attributes: {Health: 100, Speed: 4}, movement: server, tags: [Unit.Hero], assetId: 1}
  Lever: {tags: [Thing.Lever], assetId: 2}
effects:
  Hurt: {modifiers: [{attribute: Health, add: -caller.Magnitude}]}
  Heal: {modifiers: [{attribute: Health, add: caller.Magnitude}]}
  Nick: {modifiers: [{attribute: Health, add: -1}]}
  Mended: {modifiers: [{attribute: Health, add: 30}]}
  Root: {duration: 2s, modifiers: [{attribute: Speed, override: 0}]}
  Taunted: {duration: 2s, taunt: true}
  Vanish: {duration: 3s, stealth: true}
abilities:
  Claw: {cooldown: 500ms, target: {kind: entity, team: enemy, range: 1.5}, effects: [Nick]}
  Mend: {cooldown: 1s, target: {kind: entity, team: ally, range: 4}, effects: [Mended]}
`

const imp = `
units:
  Imp: {attributes: {Health: 100, Speed: 5}, movement: server, brain: Mind, abilities: [Claw, Mend], assetId: 3}
`

// room is a real one in virtual time. At the end of a test its log must verify, and no brain may have been refused.
type room struct {
	*sim.Sim
	t      *testing.T
	events []gas.Event
}

func load(t testing.TB, parts ...string) *ruleset.Game {
	text := common
	for _, part := range parts {
		text += "\n---\n" + part
	}
	game, err := ruleset.Parse(text)
	require.NoError(t, err)
	return game
}

func open(t *testing.T, parts ...string) *room { return openWith(t, server.Hooks{}, parts...) }

func openWith(t *testing.T, hooks server.Hooks, parts ...string) *room {
	r := &room{t: t}
	hooks.Tick = func(_ *server.Room, events []gas.Event) { r.events = append(r.events, events...) }
	var err error
	r.Sim, err = sim.New(server.Config{Game: load(t, parts...), Hooks: hooks}, 1)
	require.NoError(t, err)
	r.run(0.1)
	t.Cleanup(func() {
		require.NoError(t, r.VerifyLog())
		require.Empty(t, r.heard(gas.Refused, ""))
	})
	return r
}

func number(v float64) attributes.Value { return attributes.Value(v * attributes.Scale) }
func at(x, z float64) gas.Vec           { return gas.Vec{X: number(x), Z: number(z)} }

func (r *room) run(seconds float64) {
	r.t.Helper()
	require.NoError(r.t, r.Run(time.Duration(seconds*float64(time.Second))))
}

func (r *room) spawn(unit, team string, x, z float64) gas.EntityID {
	id, err := r.World().Spawn(gas.Spawn{Unit: unit, Team: team, Position: at(x, z)})
	require.NoError(r.t, err)
	return id
}

func (r *room) imp(x, z float64) gas.EntityID  { return r.spawn("Imp", "Evil", x, z) }
func (r *room) hero(x, z float64) gas.EntityID { return r.spawn("Hero", "Good", x, z) }

func (r *room) apply(effect string, source, target gas.EntityID, amount float64) {
	values := map[string]attributes.Value{"Magnitude": number(amount)}
	require.NoError(r.t, r.World().Apply(gas.Application{Effect: effect, Source: source, Target: target, Values: values}))
}

func (r *room) send(id gas.EntityID, x, z float64) {
	require.NoError(r.t, r.World().GoTo(id, at(x, z)))
}

func (r *room) put(id gas.EntityID, x, z float64) {
	require.NoError(r.t, r.World().Teleport(id, at(x, z), gas.Vec{}))
}

func (r *room) place(id gas.EntityID) gas.Vec   { return r.World().Entity(id).Position() }
func (r *room) apart(a, b gas.EntityID) float64 { return r.place(a).Sub(r.place(b)).Len().Float64() }
func (r *room) health(id gas.EntityID) float64 {
	return r.World().Entity(id).Current("Health").Float64()
}
func (r *room) enemy(id gas.EntityID) gas.EntityID { return r.Room.Brain(id).Enemy() }
func (r *room) doing(id gas.EntityID) string       { return r.Room.Brain(id).Doing() }

func (r *room) requireAt(id gas.EntityID, x, z float64) {
	r.t.Helper()
	require.Less(r.t, r.place(id).Sub(at(x, z)).Len().Float64(), 0.3, "it is at %v, and %s", r.place(id), r.doing(id))
}

// heard returns the events of a kind so far, with a name unless that is empty.
func (r *room) heard(kind gas.EventKind, name string) []gas.Event {
	return slices.DeleteFunc(slices.Clone(r.events), func(ev gas.Event) bool { return ev.Kind != kind || name != "" && ev.Name != name })
}

func (r *room) casts(ability string) int { return len(r.heard(gas.AbilityActivated, ability)) }

func (r *room) signals() (names []string) {
	for _, ev := range r.heard(gas.Signal, "") {
		if strings.HasPrefix(ev.Name, "Event.Brain.") {
			names = append(names, ev.Name)
		}
	}
	return names
}
