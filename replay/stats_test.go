package replay_test

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
	"github.com/gasmirror/gasmirror/replay/internal/stats"
)

func TestStatsOfADuelAddedUpByHand(t *testing.T) {
	log := new(duel).file(t)
	assert.Equal(t, "\uFEFF"+`player,entity,ability,effect,casts,refused,damage,absorbed,healing,uptime,Cooldown,OutOfRange
Ada,1,Bolt,,2,1,35,5,0,0.025,1,0
Ada,1,Trance,,1,0,0,0,0,0.1,0,0
Bo,2,Curse,,1,0,7.5,0,0,0.75,0,0
Bo,2,Drain,,1,1,8,0,0.5,0,0,1
Bo,2,Ward,,1,0,0,0,0,0.015,0,0
`, ok(t, "stats", log, "--csv"))
	assert.Contains(t, ok(t, "stats", log, "--csv", "--by", "player"), "\nAda,1,Mage,3,1,35,5,0,0.125,15.5,0,0,1,0\n")

	late := decode[stats.Summary](t, ok(t, "stats", log, "--json", "--from", "30s", "--to", "35s"))
	assert.Equal(t, "Curse", late.Abilities[0].Ability, "cast long before")
	assert.Equal(t, "2.5", late.Abilities[0].Damage.String())
	assert.Zero(t, late.Abilities[0].Casts)
}

// count is what a log adds up to by its events and states, with nothing forgotten and no tracer.
type count struct {
	casts, refused, upTicks map[string]int64
	damage                  map[string]attributes.Value
	deaths                  int64
}

func countEvents(t *testing.T, log []byte) count {
	p, err := playback.Open(bytes.NewReader(log), playback.Options{})
	require.NoError(t, err)
	c := count{casts: map[string]int64{}, refused: map[string]int64{}, upTicks: map[string]int64{}, damage: map[string]attributes.Value{}}
	r, behind, stops := p.Rules(), map[core.Activation]string{}, map[core.Activation]bool{}
	for f, err := p.Next(); !errors.Is(err, io.EOF); f, err = p.Next() {
		require.NoError(t, err)
		for _, in := range f.Inputs {
			stops[in.Activation] = in.Stop
		}
		for _, ev := range f.World.Events {
			switch {
			case ev.Kind == core.AbilityActivated:
				behind[ev.Key.Activation] = r.Abilities[ev.Def].Name
				c.casts[r.Abilities[ev.Def].Name]++
			case ev.Kind == core.Refused && !stops[ev.Key.Activation]:
				c.refused[r.Abilities[ev.Def].Name]++
			case ev.Kind == core.Died:
				c.deaths++
			case ev.Kind == core.EffectExecuted || ev.Kind == core.EffectApplied && r.Effects[ev.Def].Lifetime == rules.Instant:
				if ev.Measured && ev.Attr == r.Life && ev.Value < 0 {
					c.damage[behind[ev.Key.Activation]] -= ev.Value
				}
			}
		}
		up := map[[2]string]bool{}
		for _, a := range atWork(f.World) {
			if e := f.World.Entity(a.Entity); e != nil && !f.Again {
				key := [2]string{cmp.Or(p.Players()[e.ID], r.Units[e.Unit].Name), behind[a]}
				if !up[key] {
					up[key] = true
					c.upTicks[behind[a]]++
				}
			}
		}
	}
	return c
}

func atWork(w *core.World) []core.Activation {
	var all []core.Activation
	for _, e := range w.Entities {
		for _, run := range e.Running {
			all = append(all, core.Activation{Entity: e.ID, Seq: run.Seq})
		}
		for i := range e.Effects {
			if !e.Effects[i].Inhibited {
				all = append(all, e.Effects[i].Key.Activation)
			}
		}
	}
	for _, o := range w.Objects {
		all = append(all, o.Key.Activation)
	}
	return all
}

func TestStatsAgreeWithACountOfEvents(t *testing.T) {
	for _, log := range [][]byte{simlog.Moba(t, 1, 20*time.Second), simlog.Moba(t, 2, 20*time.Second), simlog.Arena(t, 3, 10*time.Second)} {
		want, got := countEvents(t, log), decode[stats.Summary](t, ok(t, "stats", save(t, log), "--json"))
		require.NotEmpty(t, want.damage)
		var dealt, taken attributes.Value
		for _, a := range got.Abilities {
			if dealt += a.Damage; a.Ability != "" {
				assert.Equal(t, want.casts[a.Ability], a.Casts, a.Ability)
				assert.Equal(t, want.refused[a.Ability], a.Refused, a.Ability)
				assert.Equal(t, want.damage[a.Ability], a.Damage, a.Ability)
				assert.Equal(t, want.upTicks[a.Ability], a.UpTicks, a.Ability)
				delete(want.casts, a.Ability)
			}
		}
		assert.Empty(t, want.casts, "abilities without a row")
		for _, p := range got.Players {
			taken, want.deaths = taken+p.DamageTaken, want.deaths-p.Deaths
		}
		assert.Equal(t, dealt, taken)
		assert.Zero(t, want.deaths)
	}
}

func TestNamesStayTextInCSV(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": `'\t=1`, " =1": "' =1", "007": "'007",
		"1e5": "'1e5", "true": "'true", "May 5": "'May 5", "a;=1": "a;'=1", "Marksman 5": "Marksman 5", `Zoë, "the" 1st`: `Zoë, "the" 1st`,
	} {
		out := ok(t, "stats", (&duel{boName: name}).file(t), "--csv", "--by", "player")
		rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{want, "2", "Mage", "3", "1", "15.5"}, rows[2][:6])
	}
}
