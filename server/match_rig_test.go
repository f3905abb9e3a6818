package server_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/replay"
	"github.com/gasmirror/gasmirror/server"
)

// contestBase is what the modes of docs/matches.md are played in.
const contestBase = `
version: 1
players: [Hero, Cleric]
death: {attribute: Health}
speedAttribute: Speed
attributes: {Health: {min: 0, max: 100}, Speed: , Gold: , Luck: }
units:
  Hero: &hero
    assetId: 1
    attributes: {Health: 100, Speed: 5, Gold: 0, Luck: 0}
    tags: [Unit.Hero]
    respawn: 1s
    abilities: [Smite, Doom, Curse, Raise, Cloud, Pet, Pray, Earn, HERO]
  Cleric: {<<: *hero, assetId: 2}
  Guard: {assetId: 3, attributes: {Health: 100}, tags: [Unit.Guard]}
  Lich: {assetId: 4, attributes: {Health: 100}, tags: [Unit.Boss]}
  Core: {assetId: 5, attributes: {Health: 100}, tags: [Unit.Core]}
  Altar: {assetId: 6, tags: [Thing.Altar], abilities: [NPC]}
abilities:
  Smite: {target: entity, effects: [Slay]}
  Doom: {effects: [{effect: Slay, shape: {sphere: 100}, team: any}]}
  Curse: {target: entity, cooldown: 1m, effects: [Poison]}
  Raise: {target: {kind: entity, require: {all: [State.Dead]}}, effects: [Raised]}
  Cloud: {charges: {max: 2, refill: 1m}, effects: [{area: Cloud}]}
  Pet: {effects: [{spawn: Guard}]}
  Pray: {kind: toggle, effects: [Blessed]}
  Earn: {effects: [Paid]}
  Idle: {serverOnly: true}
effects:
  Slay: {modifiers: [{attribute: Health, add: -100}]}
  Poison: {duration: 1m, period: 1s, keepOnDeath: true, modifiers: [{attribute: Health, add: -1}]}
  Raised: {require: {all: [State.Dead]}, modifiers: [{attribute: Health, add: 50}]}
  Blessed: {duration: infinite, modifiers: [{attribute: Luck, add: 1}]}
  Paid: {modifiers: [{attribute: Gold, add: 10}, {attribute: Luck, add: 10}]}
areas:
  Cloud: {shape: {sphere: 1}, duration: 1m}
`

const twoTeams = `
teams: [Red, Blue]
starts: [{team: Red, at: [-10, 0, 0]}, {team: Blue, at: [10, 0, 0]}]
`

// mode returns the block of the manual that begins with that comment.
func mode(t testing.TB, name string) string {
	page, err := os.ReadFile("../docs/matches.md")
	require.NoError(t, err)
	_, rest, found := strings.Cut(string(page), "```yaml\n# "+name+"\n")
	require.True(t, found, name)
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// contest is a server whose game has a match. Its logs must verify when the test ends.
type contest struct {
	*rig
	logs string
}

func contestText(parts ...string) string {
	text := strings.Join(append([]string{contestBase}, parts...), "\n---\n")
	given := func(abilities ...string) string {
		for _, name := range abilities {
			if strings.Contains(text, name+":") {
				return name
			}
		}
		return "Idle"
	}
	return strings.NewReplacer("HERO", given("CountKill"), "NPC]", given("WakeBoss", "MarkHill")+"]").Replace(text)
}

func newContest(t *testing.T, text string, changes ...func(*server.Config)) *contest {
	c := &contest{logs: t.TempDir()}
	c.rig = newRig(t, append(changes, gameFromText(t, text), func(config *server.Config) { config.Log.Dir = c.logs })...)
	t.Cleanup(func() {
		c.server.Close()
		require.NotContains(t, c.log.String(), "level=ERROR")
		logs, _ := filepath.Glob(filepath.Join(c.logs, "*"+logfile.Ext))
		for _, log := range logs {
			replayed(t, "verify", log)
		}
	})
	return c
}

// replayed runs a replay command, which must succeed.
func replayed(t *testing.T, args ...string) string {
	var out strings.Builder
	require.Zero(t, replay.Run(context.Background(), args, &out, &out, replay.Options{}), out.String())
	return out.String()
}

// duel has a player on each team, at the start of play.
func duel(t *testing.T, parts ...string) (c *contest, red, blue *player) {
	c = newContest(t, contestText(append(parts, twoTeams)...), loginByTicket)
	red, blue = c.join(client.Options{Team: "Red", Ticket: "red"}), c.join(client.Options{Team: "Blue", Ticket: "blue"})
	red.await(gas.MatchPlaying)
	return c, red, blue
}

func (p *player) match() gas.Match {
	p.rig.t.Helper()
	m, exists := p.Match()
	require.True(p.rig.t, exists)
	return m
}

// await runs until the client hears of a phase, and a little longer.
func (p *player) await(phase gas.MatchPhase) {
	p.rig.t.Helper()
	for end := p.rig.Now() + 70*time.Second; p.match().Phase != phase; p.rig.run(tick) {
		require.Less(p.rig.t, p.rig.Now(), end, "the match is still in the phase %v", p.match().Phase)
	}
	p.rig.settle()
}

func (p *player) use(ability string, target gas.EntityID) {
	p.rig.t.Helper()
	_, err := p.Activate(ability, gas.Target{Entity: target})
	require.NoError(p.rig.t, err)
	p.rig.settle()
}

func (p *player) sayReady(ready bool) {
	require.NoError(p.rig.t, p.SetReady(ready))
	p.rig.settle()
}

func (p *player) id() gas.EntityID { return p.Self().ID() }

// outcome is the phase and the result in words, such as "Over Won ByTime Red".
func (p *player) outcome() string {
	m := p.match()
	return strings.TrimSpace(strings.Join([]string{m.Phase.String(), m.Result.Outcome.String(), m.Result.Cause.String(), m.Result.Team}, " "))
}

const undecided = "Playing Undecided NoCause"

func (p *player) scores() (scores []int64) {
	for _, side := range p.match().Scores {
		scores = append(scores, side.Score.Int())
	}
	return scores
}

// units lists what the room's world holds, but for the match's own entities.
func (c *contest) units() (names []string) {
	for e := range c.world().View().Entities() {
		if !e.OfMatch() {
			names = append(names, e.Unit())
		}
	}
	return names
}

func (c *contest) npc(unit, team string) gas.EntityID {
	for e := range c.world().View().Entities() {
		if e.Unit() == unit && e.Team() == team && !e.Dead() {
			return e.ID()
		}
	}
	require.Fail(c.t, "there is no "+unit)
	return 0
}

func (c *contest) put(p *player, x int64) {
	c.do(c.room(), func() error { return c.world().Teleport(p.id(), whole(x, 0), gas.Vec{}) })
}
