package predict_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

// recording is a busy session, which a fresh predictor can go through again up to any message.
type recording struct {
	rules     *gas.Rules
	hero, foe gas.EntityID
	steps     []step
}

// step is a message, or else a cast.
type step struct {
	message
	ability string
}

func record(t testing.TB) *recording {
	r := newRigOf(t, rigGame+"firstScene: A\nscenes: {A: {path: a}, B: {path: b, walls: [{sphere: 1, at: [2, 0, 2]}]}}")
	rec := &recording{rules: r.View().Rules(), hero: r.hero, foe: r.foe}
	keep := func() {
		for _, m := range r.received {
			rec.steps = append(rec.steps, step{message: m})
		}
		r.received = nil
	}
	for _, ability := range []string{"Zap", "Shoot", "Beam", "Leap", "Secret"} {
		keep()
		r.cast(ability)
		rec.steps = append(rec.steps, step{ability: ability})
		r.run(2)
	}
	third := r.spawn(8)
	r.apply("Poison", third, r.foe)
	_, err := r.world.Activate(third, "Beam", gas.Target{})
	require.NoError(t, err)
	require.NoError(t, r.world.SetScenes("A", "B"))
	r.step(third)
	require.Empty(t, r.audit())
	r.peer.Hide(r.hero)
	r.step()
	r.step(r.hero)
	r.run(10)
	r.apply("Slay", r.foe, r.hero)
	require.NoError(t, r.world.Despawn(third))
	require.Empty(t, r.audit())
	r.run(10)
	keep()
	return rec
}

func (rec *recording) feed(p *predict.Predictor, s step) (err error) {
	switch s.id {
	case idSnapshot:
		err = p.Snapshot(s.body)
	case idChanges:
		err = p.Changes(s.body)
	case idAudit:
		_, err = p.Audit(s.body)
	}
	if s.ability != "" {
		// Fuzzed state may forbid the cast.
		_, _ = p.Activate(rec.hero, s.ability, gas.Target{Entity: rec.foe, Direction: at(1)})
	}
	if err == nil {
		p.Update(rec.rules.Duration(p.Confirmed().Tick() + rigLead))
	}
	return err
}

// fuzz puts another body in the place of one of the recording's messages, and goes on if it is accepted.
func fuzz(f *testing.F, id uint16) {
	rec := record(f)
	var places []int
	for i, s := range rec.steps {
		if s.id == id {
			f.Add(uint8(len(places)), s.body)
			places = append(places, i)
		}
	}
	require.NotEmpty(f, places)
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		p, place := predict.New(rec.rules), places[int(which)%len(places)]
		for _, s := range rec.steps[:place] {
			require.NoError(t, rec.feed(p, s))
		}
		if err := rec.feed(p, step{message: message{id: id, body: body}}); err != nil {
			require.NotEqual(t, rec.steps[place].body, body, "a real body was refused: %v", err)
			return
		}
		for _, s := range rec.steps[place+1 : min(place+4, len(rec.steps))] {
			if rec.feed(p, s) != nil {
				return
			}
		}
		_ = rec.feed(p, step{ability: "Shoot"})
		p.Update(rec.rules.Duration(p.Confirmed().Tick() + 1000))
		p.AppendEvents(nil)
		readAll(p.View())
		readAll(p.Confirmed())
	})
}

func readAll(view *gas.View) {
	for e := range view.Entities() {
		_, _ = e.Unit(), e.Team()
		_, _, _ = slices.Collect(e.Effects()), slices.Collect(e.Running()), slices.Collect(e.Abilities())
	}
	_ = slices.Collect(view.Objects())
}

func FuzzSnapshot(f *testing.F) { fuzz(f, idSnapshot) }
func FuzzChanges(f *testing.F)  { fuzz(f, idChanges) }
func FuzzAudit(f *testing.F)    { fuzz(f, idAudit) }
