package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/replay/internal/timeline"
)

func lines(t *testing.T, args ...string) (all []timeline.Line) {
	t.Helper()
	for line := range strings.Lines(ok(t, append([]string{"timeline", "--json"}, args...)...)) {
		all = append(all, decode[timeline.Line](t, line))
	}
	return all
}

func TestTimelineFilters(t *testing.T) {
	log := new(duel).file(t)
	const cooldown, tooFar = "12 Ada cannot cast Bolt at Bo: Cooldown", "30 Bo cannot cast Drain at Ada: OutOfRange"
	const rot = " Ada loses 2.5 Health to Bo's Rot"
	for flags, want := range map[string][]string{
		"--verdict refused":                      {cooldown, tooFar},
		"--verdict outofrange,Cost":              {tooFar},
		"--verdict refused --player ada":         {cooldown},
		"--verdict refused --player #2":          {tooFar},
		"--verdict accepted --from 20s --to 240": {"200 Ada casts Trance", "240 Ada stops Trance"},
		"--from 12 --to 1.2s":                    {cooldown},
		"--ability Curse --from 20s":             {"240" + rot, "340" + rot, "340 Bo's Rot ends on Ada"},
		"--player Bo --from 15s --to 25s":        {"240" + rot},
		"--ability Trance --all --from 24s":      {"240 Ada stops Trance", "240 Ada's Trance ends"},
		"--from 40s":                             {"400 the room ends: the duel is over"},
		"--ability Ward --verdict refused":       nil,
	} {
		var got []string
		for _, l := range lines(t, append(strings.Fields(flags), log)...) {
			got = append(got, fmt.Sprint(l.Tick, " ", l.Text))
		}
		assert.Equal(t, want, got, flags)
	}
}

func TestAPrintedTimeAndGUIDCanBeTypedBack(t *testing.T) {
	log := new(duel).file(t)
	fields := strings.Fields(ok(t, "timeline", log, "--verdict", "OutOfRange"))
	when, guid := fields[0], fields[len(fields)-1]
	assert.Equal(t, guid, lines(t, log, "--from", when, "--to", when)[0].GUID.String())

	explained := ok(t, "explain", log, guid)
	assert.Contains(t, explained, "OutOfRange")
	assert.Equal(t, explained, ok(t, "explain", guid, log))
	assert.Equal(t, explained, ok(t, "explain", guid, log, "--from", when))
	assert.Equal(t, "refused", decode[map[string]any](t, ok(t, "explain", log, guid, "--json"))["verdict"])

	several := run(t, "explain", log, firstBoltCounter)
	assert.Equal(t, 1, several.status)
	assert.Contains(t, several.stderr, guid)
}

func TestTheStateAtATick(t *testing.T) {
	log := new(duel).file(t)
	state := decode[timeline.State](t, ok(t, "timeline", log, "--at", "62", "--json"))
	require.Len(t, state.Entities, 2)
	assert.Equal(t, "Rot", state.Entities[0].Effects[0].Name)
	assert.EqualValues(t, 71, state.Entities[0].Cooldowns[0].End)
	assert.Equal(t, "Spark", state.Objects[0].Name)

	text := ok(t, "timeline", log, "--at", "6.2s", "--player", "Bo")
	assert.Contains(t, text, "Health 80, Mana 50")
	assert.Contains(t, text, "Warded, from Bo, shield 5, 1.800s left")
	assert.NotContains(t, text, "Ada")

	for _, tick := range []string{"0", "100", "101", "400"} { // the ends, and around a keyframe
		assert.Contains(t, ok(t, "timeline", log, "--at", tick), "(tick "+tick+")")
	}
	late := run(t, "timeline", log, "--at", "1h")
	assert.Equal(t, 1, late.status)
	assert.Contains(t, late.stderr, "the log ends before that, at 40.000s (tick 400)")
}

func TestTimelineTellsAFailedFormulaFromAnOverrun(t *testing.T) {
	describe := func(ev core.Event) string {
		return timeline.Describe(&rules.Rules{TickRate: 10}, func(core.EntityID) string { return "Ada" }, &ev, nil).Text
	}
	assert.Equal(t, "a formula for Ada has no value: DividedByZero", describe(core.Event{Kind: core.FormulaFailed, Entity: 1, Reason: core.DividedByZero}))
	assert.Equal(t, "a chain of consequences is cut at its limit, at no entity", describe(core.Event{Kind: core.Overrun}))
}
