package predict

import (
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// fadeTime is how long an offset takes to fall to about a third.
	fadeTime = 80 * time.Millisecond
	// maxOffset is the longest jump that is smoothed, unless a dash or knockback explains it.
	maxOffset = 3 * attributes.One
	minOffset = attributes.One / 500
	// minFade is the least, in units a second, that a walk may hold the fading of an offset to.
	minFade = attributes.One
)

// Shown returns where to draw an entity in this frame. For one with a motor that is between ticks, with any correction
// smoothed: the player's own a little ahead of the view, and the others where the server rewinds the player's hits to.
func (p *Predictor) Shown(entity gas.EntityID) (position, facing gas.Vec, ok bool) {
	e, t := p.view.Entity(entity), p.tracks[entity]
	switch {
	case e == nil:
		return position, facing, false
	case t == nil:
		return gas.Vec(e.Position), gas.Vec(e.Facing), true
	}
	pose := p.pose(e, t)
	return gas.Vec(pose.Position.Add(t.offset)), gas.Vec(pose.Facing), true
}

// pose is Shown without the smoothing.
func (p *Predictor) pose(e *core.Entity, t *track) core.Pose {
	if p.showsView(e, t) {
		return p.ahead(e)
	}
	return t.interpolate(p.playback.at)
}

// showsView reports whether e is shown at the view's time. Others are while a dash or knockback lasts, since the view runs those ahead.
func (p *Predictor) showsView(e *core.Entity, t *track) bool {
	if p.disabled {
		return false
	}
	confirmed := p.confirmed.Entity(e.ID)
	return e.Owned || e.Warps != t.warps || confirmed != nil && confirmed.Motion.End != 0
}

func (p *Predictor) ownPose(d *driver) core.Pose { return p.ahead(p.view.Entity(d.entity)) }

// ahead returns e's pose part of the way through its next step.
func (p *Predictor) ahead(e *core.Entity) core.Pose {
	next, part := e.Pose, p.frameEnd()
	switch {
	case e.Motion.End != 0:
		next.Position = p.view.MotionAt(e, p.view.Tick+1)
	case e.Owned && !e.Dead:
		next = p.nextStep(e, part)
	}
	return core.Pose{Position: space.Lerp(e.Position, next.Position, int64(part), int64(wholeTick)), Facing: next.Facing}
}

// nextStep returns where e's next step would end, if the rest of the tick were like its part so far.
func (p *Predictor) nextStep(e *core.Entity, part phase) core.Pose {
	if d := p.driver(e.ID); d == nil {
		p.scratch.CopyFrom(&e.Walk)
	} else if walk := p.nextWalk(d); d.tick == p.view.Tick {
		walk.Direction = d.mean(part)
	}
	body := move.Body{Position: e.Position, Facing: e.Facing, Radius: p.view.Radius(e)}
	move.Step(&body, &p.scratch, p.view.StepLength(e), p.view.TerrainFor(e))
	return core.Pose{Position: body.Position, Facing: body.Facing}
}

// smooth hides a jump of what is shown of an entity, unless it is so long that it is meant to be seen.
func (p *Predictor) smooth(id core.EntityID, from, to core.Vec) {
	t := p.tracks[id]
	if t == nil {
		return
	}
	t.offset = t.offset.Add(from.Sub(to)).Clamp()
	inMotion := func(w *core.World) bool { return w.Entity(id) != nil && w.Entity(id).Motion.End != 0 }
	if from.Dist(to) > maxOffset && !inMotion(p.view) && !inMotion(p.confirmed) {
		t.offset = core.Vec{}
	}
}

// submit runs a request in the view. A root or a dash changes the step that is being shown; a blink is meant to be seen.
func (p *Predictor) submit(e *core.Entity, r *core.Request) {
	p.rewindFor(r)
	defer p.placeOthers(p.view, p.playback.tick())
	if !p.view.HasMotor(e) {
		p.view.Submit(r)
		return
	}
	position, before := e.Position, p.ahead(e)
	p.view.Submit(r)
	if e.Position == position {
		p.smooth(e.ID, before.Position, p.ahead(e).Position)
	}
}

// placeOthers puts a view's other motors where they were shown at a tick, so that hits are predicted as the server will judge them.
func (p *Predictor) placeOthers(view *core.World, seen core.Tick) {
	if !p.rules.HasMotor || p.disabled {
		return
	}
	for _, e := range view.Entities {
		if t := p.tracks[e.ID]; t != nil && !p.showsView(e, t) {
			e.Pose = t.poseAt(seen)
		}
	}
	view.FindBarriers()
}

// rewindFor puts the others where the server will have them for a request.
func (p *Predictor) rewindFor(r *core.Request) {
	if r.Placed {
		p.placeOthers(p.view, max(r.Seen, r.Tick-p.rules.MaxRewind))
	}
}

// fade ends a frame's update.
func (p *Predictor) fade() {
	if !p.rules.HasMotor {
		return
	}
	for _, e := range p.view.Entities {
		t := p.tracks[e.ID]
		if t == nil {
			continue
		}
		if !e.Owned || p.disabled {
			p.bridge(e, t)
		}
		t.offset = p.faded(e, t.offset)
		if t.offset.Len() < minOffset {
			t.offset = core.Vec{}
		}
	}
}

// faded returns what this frame leaves of an offset. One that is ahead of the player's walk fades more slowly than that, which would otherwise go backward.
func (p *Predictor) faded(e *core.Entity, offset core.Vec) core.Vec {
	left := space.Lerp(offset, core.Vec{}, int64(p.frame.length), int64(p.frame.length+fadeTime))
	if left == offset || !e.Owned || p.disabled || e.Dead || e.Motion.End != 0 {
		return left
	}
	step := p.nextStep(e, wholeTick).Position.Sub(e.Position)
	if isAhead := step.FlatDot(offset) > 0; !isAhead {
		return left
	}
	perSecond := max(step.Len()*core.Value(p.rules.TickRate)*3/4, minFade)
	most := perSecond * core.Value(p.frame.length) / core.Value(time.Second)
	if offset.Dist(left) <= most {
		return left
	}
	return space.Lerp(offset, core.Vec{}, int64(most), int64(offset.Len()))
}

// bridge smooths the change between showing another's past and showing its dash or knockback.
func (p *Predictor) bridge(e *core.Entity, t *track) {
	position, fromView := p.pose(e, t).Position, p.showsView(e, t)
	if fromView != t.fromView || e.Warps != t.shownWarps {
		p.smooth(e.ID, t.shown, position)
	}
	t.shown, t.shownWarps, t.fromView = position, e.Warps, fromView
}

// foresight is where a view that is about to be built again had one of the player's motors.
type foresight struct {
	entity   core.EntityID
	position core.Vec
	ahead    core.Vec // part of the way through its next step
}

func (p *Predictor) noteForesight() {
	p.foreseen = p.foreseen[:0]
	if !p.rules.HasMotor || p.disabled {
		return
	}
	for _, e := range p.view.Entities {
		if e.Owned && p.tracks[e.ID] != nil {
			p.foreseen = append(p.foreseen, foresight{e.ID, e.Position, p.ahead(e).Position})
		}
	}
}

// correctMoves compares that with what the new view, or else the confirmed state, has for the same tick.
func (p *Predictor) correctMoves(tick core.Tick) {
	for _, old := range p.foreseen {
		e, t := p.view.Entity(old.entity), p.tracks[old.entity]
		if e == nil || t == nil || tick != p.view.Tick && !t.has(tick) {
			continue
		}
		position := e.Position
		if tick == p.view.Tick {
			p.smooth(e.ID, old.ahead, p.ahead(e).Position)
		} else {
			position = t.poseAt(tick).Position
			p.smooth(e.ID, old.position, position)
		}
		if position != old.position {
			p.misses = append(p.misses, core.Event{
				Kind: core.MoveCorrected, Tick: p.view.Tick, Entity: e.ID, Position: e.Position, Value: position.Dist(old.position),
			})
		}
	}
}
