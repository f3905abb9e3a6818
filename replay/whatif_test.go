package replay_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
	"github.com/gasmirror/gasmirror/replay/internal/stats"
	"github.com/gasmirror/gasmirror/replay/internal/whatif"
)

type whatifResult struct {
	Parting           *whatif.Parting
	Original, Changed stats.Summary
	Differences       map[string][]stats.Change
	Verdicts          whatif.Verdicts
}

func TestWhatifUnderTheSameRulesChangesNothing(t *testing.T) {
	log := save(t, simlog.Moba(t, 4, 15*time.Second))
	got := decode[whatifResult](t, ok(t, "whatif", log, "../examples/moba", "--json"))
	assert.Nil(t, got.Parting)
	assert.Equal(t, decode[stats.Summary](t, ok(t, "stats", log, "--json")), got.Changed)
	assert.Equal(t, got.Original, got.Changed)
	assert.Equal(t, map[string][]stats.Change{"abilities": {}, "players": {}, "uses": {}}, got.Differences)
	assert.Positive(t, got.Verdicts.Compared)
	assert.Zero(t, got.Verdicts.Changed)
}

func TestWhatifAStrongerBolt(t *testing.T) {
	log, dir := new(duel).file(t), changedDuel(t, "add: -20", "add: -60")
	got := run(t, "whatif", log, dir)
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, "original  Bo loses 20 Health to Ada's Shock\n  changed   Bo loses 60 Health to Ada's Shock")
	assert.Regexp(t, `\nBolt +2 +1 +35 -> 100 \(\+65\)`, got.stdout)
	assert.Contains(t, got.stdout, "Deaths: 0 -> 1. Verdicts that changed: 1 of 9.")
	assert.Regexp(t, `31.000s +310 +Bo +Drain +accepted -> \w+ +[-0-9a-f]{36}`, got.stdout)
	assert.Contains(t, got.stderr, "Players do not react")
	assert.Equal(t, got, run(t, "whatif", dir, log))
}

func TestWhatifPairsVerdictsThatComeAtDifferentTicks(t *testing.T) {
	dir := changedDuel(t, "cooldown: 1s", "cooldown: 400ms") // the second Bolt now waits in the input buffer
	got := decode[whatifResult](t, ok(t, "whatif", new(duel).file(t), dir, "--json")).Verdicts
	assert.Equal(t, []whatif.Counted{{Flip: whatif.Flip{Ability: "Bolt", Original: "Cooldown", Changed: "accepted"}, Count: 1}}, got.Kinds)
	assert.EqualValues(t, 12, got.First[0].Tick)
}

func TestWhatifPrintsTheGamesFaults(t *testing.T) {
	dir := changedDuel(t, "effects: [Rot]", "effects: [Rott]")
	got := run(t, "whatif", new(duel).file(t), dir)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, filepath.Join(dir, "game.yaml")+":27: ")
	assert.Contains(t, got.stderr, "Found 1 fault.")
}
