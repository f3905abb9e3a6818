package predict

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Audit takes the body of an audit message, a fresh snapshot of the confirmed
// tick, and compares it with the confirmed state. With no request pending, it
// also checks that the view is what follows from that snapshot. It returns
// the first difference in words, or "".
func (p *Predictor) Audit(body []byte) (difference string, err error) {
	fresh := core.New(p.confirmed.Sealed, core.Predict, 0, core.Extensions{})
	c := codec.Codec{World: fresh}
	c.Read(body)
	c.Tick(&fresh.Tick)
	var scenes rules.SceneSet
	c.Scenes(&scenes)
	for i := range bin.List(&c.Coder, &fresh.Objects, core.MaxObjects) {
		fresh.Objects[i] = new(core.Object)
		c.Object(fresh.Objects[i])
	}
	entities := readEntities(&c, 0)
	if fresh.Tick != p.confirmed.Tick || p.midTick {
		c.Failf("it is of tick %d, not %d", fresh.Tick, p.confirmed.Tick)
	}
	if err := c.Err(); err != nil {
		return "", fmt.Errorf("malformed audit: %w", err)
	}
	fresh.Load(core.State{Tick: fresh.Tick, Scenes: scenes, Entities: entities, Objects: fresh.Objects})
	p.applyPlaces()
	if d := p.compare(p.confirmed, fresh); d != "" {
		return fmt.Sprintf("confirmed at tick %d: %s", fresh.Tick, d), nil
	}
	// If a frame came between the changes and the audit, the view has run on from places that have since changed.
	p.refresh()
	if len(p.pending) > 0 || p.updated || p.steersAhead() {
		return "", nil
	}
	fresh.FindBarriers() // the comparison has given it the poses that transforms carry
	p.placeOthers(fresh, p.playback.tick())
	for fresh.Tick < p.view.Tick {
		fresh.Step()
	}
	p.applyClaims(fresh) // where the player says it is, which no snapshot holds
	if d := p.compare(p.view, fresh); d != "" {
		return fmt.Sprintf("view at tick %d: %s", fresh.Tick, d), nil
	}
	return "", nil
}

func (p *Predictor) compare(got, want *core.World) string {
	if !got.Scenes.Equal(want.Scenes) {
		return "other scenes are loaded"
	}
	if len(got.Entities) != len(want.Entities) || len(got.Objects) != len(want.Objects) {
		return fmt.Sprintf("%d entities and %d objects, not %d and %d", len(got.Entities), len(got.Objects), len(want.Entities), len(want.Objects))
	}
	for i, e := range want.Entities {
		p.excuse(e, got.Entities[i])
		if d := codec.Diff(got.Entities[i], e); d != "" {
			return fmt.Sprintf("entity %d: %s", e.ID, d)
		}
	}
	for i, o := range want.Objects {
		mine := got.Objects[i]
		// Only launch and impact travel, so a homing flight is the client's own estimate;
		// a predicted object has no id from the server; and hits out of sight are not told.
		o.ID, o.Hits, o.Visitors = mine.ID, slices.Clone(mine.Hits), slices.Clone(mine.Visitors) // want is run on
		if p.rules.Objects[o.Def].Steers() {
			o.Pose, o.TargetLost = mine.Pose, mine.TargetLost
		}
		if d := codec.Diff(mine, o); d != "" {
			return fmt.Sprintf("object %s: %s", p.rules.Objects[o.Def].Name, d)
		}
	}
	return ""
}

// excuse copies into want what the server does not keep up to date.
func (p *Predictor) excuse(want, got *core.Entity) {
	want.Private.LastSeq = got.Private.LastSeq
	if want.Carried {
		want.Pose = got.Pose
	}
	for id := range min(len(want.Attrs), len(got.Attrs)) {
		if p.confirmed.Frozen(rules.AttrID(id)) {
			want.Attrs[id] = got.Attrs[id]
		}
	}
}
