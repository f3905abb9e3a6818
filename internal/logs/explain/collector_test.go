package explain

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

var update = flag.Bool("update", false, "rewrite the explanations in testdata/")

func golden(t *testing.T, name, got string) {
	if *update {
		require.NoError(t, os.WriteFile("testdata/"+name, []byte(got), 0o644))
	}
	require.Equal(t, string(must(os.ReadFile("testdata/"+name))), got)
}

func linked(x *Explanation, kind Kind) (guid uuid.UUID) {
	walk(x.Steps, func(step *Step) {
		if step.Kind == kind {
			guid = step.GUID
		}
	})
	return guid
}

func TestWholeExplanations(t *testing.T) {
	r := newRoom(t, `
abilities:
  Fireball: {castTime: 200ms, cost: {Mana: 10}, cooldown: 3s, target: direction, effects: [{projectile: Bolt}]}
  Zap: {target: {kind: entity, range: 4}, effects: Hit}
  Gloat: {trigger: {event: Event.Kill}, effects: Rage}
projectiles: {Bolt: {speed: 20, radius: 0.3, range: 30, onHit: [Scorch, Burn]}}
effects:
  Scorch: {modifiers: [{attribute: Health, add: -(40 + source.Power * 1.5)}]}
  Burn: {duration: 3s, period: 1s, modifiers: [{attribute: Health, add: -15}]}
  Rage: {duration: 5s, modifiers: [{attribute: Power, add: 20}]}
  Ward: {duration: 5s, shield: {attribute: Health, amount: 10}}`)
	r.join("Cy", "blue", -1.2, 2)
	r.apply(ada, "Rage").apply(bo, "Ward")
	zap, fireball := r.cast("Zap", placed(0, 0, 3)), r.cast("Fireball", placed(0, 0, 3), ahead(2))
	log := r.run(300).end()

	x := explained(t, log, fireball)
	gloat := explained(t, log, linked(x, Trigger))
	require.Equal(t, fireball, linked(gloat, Cause))
	golden(t, "fireball.txt", textOf(x))
	golden(t, "trigger.txt", textOf(gloat))
	golden(t, "refused.txt", textOf(explained(t, log, zap)))
	golden(t, "sample.json", string(must(json.MarshalIndent(x, "", " ")))+"\n")
}

func TestAFinderStopsEarlyAndTakesPartsOfAGUID(t *testing.T) {
	r := newRoom(t, "abilities: {A: {target: entity, effects: Stun}}")
	first, second := r.cast("A"), r.cast("A")
	log := r.run(300).end()

	c := must(NewFinder(strings.ToUpper(first.String())))
	require.EqualValues(t, 91, play(t, c, log, playback.Options{}, nil), "the tick at which the stun ends")
	require.Equal(t, second, must(find(t, log, "0002", playback.Options{})).GUID)
	_, err := find(t, log, first.String()[:13], playback.Options{})
	require.ErrorContains(t, err, "several activations, such as "+first.String()+", "+second.String())
	_, err = find(t, log, "0003", playback.Options{})
	require.ErrorContains(t, err, "no activation")
}

func FuzzNewFinder(f *testing.F) {
	for _, seed := range []string{"", "{7C1F0A52-3b9e-8d41-9a07-000000000003}", "0x3", "a-b", strings.Repeat("0", 33)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		if c, err := NewFinder(pattern); err == nil {
			require.True(t, c.search.fits(uuid.MustParse(c.search.digits+strings.Repeat("0", guidDigits-len(c.search.digits)))))
		}
	})
}

const endless = `
abilities: {A: {effects: Drip}, B: {effects: Echo}}
effects:
  Drip: {duration: infinite, period: 1 tick, modifiers: [{attribute: Mana, add: 1}]}
  Echo: {duration: 1 tick, onExpire: [Sip, Echo]}
  Sip: {modifiers: [{attribute: Speed, add: 1}]}`

func TestWhatNeverEndsIsBoundedAndSaysWhatIsLeftOut(t *testing.T) {
	r := newRoom(t, endless)
	r.cast("A")
	r.cast("B")
	c := NewCollector()
	play(t, c, r.run(2999).end(), playback.Options{}, nil)
	running := c.Running()
	require.Len(t, running, 2)
	require.Empty(t, c.Running(), "nothing has changed since")

	drip, echo := running[0], running[1]
	require.True(t, drip.Running)
	require.Equal(t, num(3000), drip.Totals[0].Gained)
	require.Contains(t, textOf(drip), "left out: 2988 steps like these, through tick 3027")
	require.Contains(t, textOf(drip), "execution 3000")

	steps := 0
	walk(echo.Steps, func(*Step) { steps++ })
	require.InDelta(t, c.limits.steps, steps, 5)
	require.Equal(t, num(2999), echo.Totals[0].Gained)
	require.Contains(t, textOf(echo), "left out: whatever did not fit in 1500 steps")
}

func TestWhatWasNotReadIsMarked(t *testing.T) {
	r := newRoom(t, endless)
	guid := r.cast("A")
	r.run(100).diskFull = true
	r.run(60).diskFull = false
	log := r.run(600).end()

	require.Contains(t, textOf(explained(t, log, guid)), "the log has a gap before this tick")
	late := must(find(t, log, guid.String(), playback.Options{From: 700}))
	require.Equal(t, "it began before the part of the log that was read, or in a gap", late.Steps[0].Text)
	require.True(t, late.Running)
}

func TestWhatIsOnlyRecomputedIsLabelled(t *testing.T) {
	r := newRoomOf(t, "abilities: {A: {target: entity, effects: Hit}}", record.Revision+1)
	guid := r.cast("A")
	x := explained(t, r.end(), guid)
	require.True(t, x.Recomputed)
	require.Contains(t, textOf(x), "Recomputed:")

	// With no Go code to decline it, the request passes when it runs again.
	r = newRoom(t, "abilities: {A: {custom: Never, target: entity, effects: Hit}}")
	guid = r.cast("A")
	x = must(find(t, r.end(), guid.String(), playback.Options{WithoutExtensions: true}))
	require.Equal(t, []any{true, "refused", "Declined"}, []any{x.Recomputed, x.Verdict, x.Reason})
	require.Empty(t, x.Totals)
	require.Contains(t, textOf(x), "the room's own verdict was refused: Declined, which running it again did not give")
}

func TestWhatNoClientAskedForIsExplainedToo(t *testing.T) {
	r := newRoom(t, "tags: [Event.Bell]\nabilities: {A: {kind: passive}, B: {trigger: {event: Event.Bell}}}")
	r.apply(ada, "Hit").do(r.Grant(bo, "A", 1)).do(r.Revoke(bo, "A")).do(r.Signal(ada, "Event.Bell", 0, num(3)))
	var origins []string
	var all []*Explanation
	play(t, NewCollector(), r.end(), playback.Options{}, func(_ *playback.Frame, finished []*Explanation) {
		for _, x := range finished {
			origins, all = append(origins, x.Origin+": "+x.Summary), append(all, x)
		}
	})
	require.Equal(t, []string{"server: Ada's Health -10", "passive: changed nothing", "server: sent Event.Bell to Ada", "trigger: changed nothing"}, origins)
	require.Equal(t, all[3].GUID, linked(all[2], Trigger))
	require.Equal(t, all[2].GUID, linked(all[3], Cause))
}

func TestARequestForAnothersEntityIsFound(t *testing.T) {
	r := newRoom(t, "abilities: {A: {}}")
	r.recorder.Note(record.Note{Kind: record.Stray, Entity: bo, Request: core.Request{Activation: core.Activation{Entity: ada, Seq: 5}}})
	x := explained(t, r.run(1).end(), r.engine.GUID(core.Activation{Entity: bo, Seq: 5}))
	require.Equal(t, gas.NotAllowed.String(), x.Reason)
	require.Equal(t, "it was for Ada, whom its client does not own", x.Summary)
}

func TestNamesCannotSteerATerminal(t *testing.T) {
	r := newRoom(t, "abilities: {A: {target: entity, effects: Hit}}")
	r.recorder.Note(record.Note{Kind: record.Renamed, Entity: bo, Text: "Bö\x1b[2J\n\u202e%s"})
	guid := r.cast("A")
	text := textOf(explained(t, r.end(), guid))
	require.Contains(t, text, `applied Hit to Bö\x1b[2J\n\u202e%s`)
	require.False(t, strings.ContainsAny(text, "\x1b\u202e"))
}
