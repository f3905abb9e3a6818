package sim

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// checkConfirmed compares the confirmed state with the server's at the same tick.
func (c *Client) checkConfirmed() {
	confirmed := c.Confirmed()
	if confirmed.Tick() == c.checked || c.midTick() {
		return
	}
	o, self := c.sim.oracle, c.Self().ID()
	passed := confirmed.Tick() - c.checked
	c.checked = confirmed.Tick()
	got := o.take(&o.scratch, confirmed)
	if d := cmp.Or(o.compareView(got, self), o.checkRelevance(got, self), o.checkAges(got, self, passed, c.behind)); d != "" {
		c.failf("confirmed state at tick %d: %s", c.checked, d)
	}
}

// midTick reports whether a snapshot has come a batch ahead of its tick.
func (c *Client) midTick() bool {
	confirmed := (*core.Sealed)(c.Confirmed()).Open()
	isAhead := func(e *core.Entity) bool { return e.AsOf() > confirmed.Tick }
	return slices.ContainsFunc(confirmed.Entities, isAhead) || some(c.Confirmed().Entities(), func(e gas.AbilitySystemComponent) bool {
		return !c.events.present[presence{came: gas.EntityAdded, entity: e.ID(), name: e.Unit()}]
	})
}

// some reports whether any item passes a test.
func some[T any](items iter.Seq[T], test func(T) bool) bool {
	for item := range items {
		if test(item) {
			return true
		}
	}
	return false
}

// ViewDiffers compares a copy of the client's view with the server's state at the
// same tick. Take it with [Client.CopyView] and call this once the server has got there.
func (c *Client) ViewDiffers(view *ViewCopy) string {
	return c.sim.oracle.compareView(view, c.Self().ID())
}

// CopyView copies the client's view.
func (c *Client) CopyView() *ViewCopy { return c.sim.oracle.take(new(ViewCopy), c.View()) }

// request makes a request and checks that a predictable cast shows in this very frame.
func (c *Client) request(send func() (uuid.UUID, error)) (uuid.UUID, error) {
	c.before = slices.AppendSeq(c.before[:0], c.Self().Abilities())
	// Only what is still open can hang on something that the server has yet to decide.
	busy := c.hasWorkInHand(c.Confirmed()) || c.hasWorkInHand(c.View())
	open := c.Pending() > 0 || busy || c.awaitsServer()
	guid, err := send()
	if guid == uuid.Nil || c.events.requests[guid] != nil {
		return guid, err
	}
	c.Tally.Requested++
	r := &request{at: c.sim.Now(), tick: c.View().Tick(), confirmed: c.Confirmed().Tick()}
	c.events.requests[guid] = r
	if !c.predicts {
		return guid, err
	}
	c.update()
	if c.midTick() {
		return guid, err // events wait for the rest of the tick
	}
	r.excuses = c.excuses(open)
	name, shown := c.events.started[guid]
	r.shown = shown
	info, _ := c.View().Rules().Ability(name)
	needsPlace := info.Range > 0 || info.LineOfSight
	// Only a cast that needs no place, and has nothing else going on, is sure to stand as time passes.
	if shown && !needsPlace && !busy {
		ability, _ := c.Self().Ability(name)
		c.cooling = append(c.cooling, cooling{Ability: ability, guid: guid, disruptions: c.events.disruptions})
	}
	return guid, err
}

// excuses says, for each ability, whether a request for it need not have shown
// at once. Which one a bot asked for is known only from the verdict.
func (c *Client) excuses(open bool) map[string]excuse {
	excuses := map[string]excuse{}
	recovering := some(c.Self().Running(), func(run gas.Running) bool { return run.Recovering }) // a request may wait for that
	for _, a := range c.before {
		info, _ := c.View().Rules().Ability(a.Name)
		cooling := a.CooldownEnd > c.View().Tick() || info.MaxCharges > 0 && a.Charges == 0
		switch {
		case !info.Predicted, c.sim.hasHiddenLength(a.Name), c.sim.hasHiddenSize(a.Name), a.Running, cooling, recovering:
			excuses[a.Name] = notDue
		case open:
			excuses[a.Name] = mayDepend
		default:
			excuses[a.Name] = noExcuse
		}
	}
	return excuses
}

// hasWorkInHand reports whether the player's entity has something under way that may act with no further request.
func (c *Client) hasWorkInHand(view *gas.View) bool {
	self := view.Entity(c.Self().ID())
	acts := func(run gas.Running) bool {
		def := c.sim.ability(run.Name)
		return def.Kind != rules.KindPassive || def.Period > 0
	}
	involvesSelf := func(e gas.AbilitySystemComponent) bool {
		return some(e.Effects(), func(fx gas.Effect) bool {
			return (e.ID() == self.ID() || fx.Source == self.ID()) && c.sim.leadsOn(fx)
		})
	}
	launched := func(o gas.Object) bool { return o.Source == self.ID() }
	return some(self.Running(), acts) || some(self.Abilities(), c.sim.waitsForTag) ||
		some(view.Objects(), launched) || some(view.Entities(), involvesSelf)
}

// awaitsServer reports whether the view holds something whose outcome only the
// server can tell: a death, a respawn, whom a rising or moving wall puts out, or what another entity has under way.
func (c *Client) awaitsServer() bool {
	due := func(run gas.Running) bool { return run.End != 0 && run.End <= c.View().Tick() }
	undecided := func(e gas.AbilitySystemComponent) bool {
		return e.RespawnTick() != 0 || c.sim.isDoomed(e) || some(e.Running(), due) || some(e.Effects(), c.sim.leadsOn)
	}
	rises := func(e gas.AbilitySystemComponent) bool {
		before := c.Confirmed().Entity(e.ID())
		return e.IsWall() && (!before.IsWall() || before.Position() != e.Position())
	}
	return some(c.Confirmed().Entities(), undecided) || some(c.View().Entities(), undecided) || some(c.View().Entities(), rises)
}

// checkPending runs while nothing happens but the passing of time: a cooldown that
// a pending cast started must then stay in the view, however often it is rebuilt.
func (c *Client) checkPending() {
	for _, cast := range c.cooling {
		r := c.events.requests[cast.guid]
		undisturbed := !r.answered && c.events.disruptions == cast.disruptions
		if !undisturbed || !c.predicts || c.View().Tick() >= cast.CooldownEnd {
			continue
		}
		now, granted := c.Self().Ability(cast.Name)
		if !granted || now.CooldownEnd != 0 {
			continue
		}
		// An effect on the player may have ended a cooldown early.
		hurried := some(c.Self().Effects(), func(fx gas.Effect) bool { return c.sim.changesCooldowns(fx.Name) })
		excused := c.heldUp(r) || hurried || c.sim.isDoomed(c.Self())
		if !excused {
			c.failf("the cooldown of a pending cast is missing from the view: %s", cast.Name)
		}
	}
	c.cooling = slices.DeleteFunc(c.cooling, func(cast cooling) bool { return c.events.requests[cast.guid].answered })
}

// heldUp reports whether an earlier request is overdue. The view then runs that later, and its cooldown can keep r from running.
func (c *Client) heldUp(r *request) bool {
	return some(maps.Values(c.events.requests), func(earlier *request) bool {
		return !earlier.answered && earlier.tick < r.tick && earlier.tick <= c.Confirmed().Tick()
	})
}

// cooling is an ability as a pending cast left it.
type cooling struct {
	gas.Ability
	guid        uuid.UUID
	disruptions int
}

// checkLeftovers runs when nothing is pending: whatever the view holds of a
// request must then stem from something of it that the server has confirmed.
func (c *Client) checkLeftovers() {
	if c.Pending() > 0 || c.midTick() { // the view then waits for the rest of the tick
		return
	}
	var confirmed []uuid.UUID
	eachGUID(c.Confirmed(), func(guid uuid.UUID, _ string) { confirmed = append(confirmed, guid) })
	eachGUID(c.View(), func(guid uuid.UUID, what string) {
		if c.events.requests[guid] != nil && !slices.Contains(confirmed, guid) {
			c.failf("with nothing pending, %s of %v is left over in the view", what, guid)
		}
	})
	if c.hasWorkInHand(c.Confirmed()) {
		return
	}
	self := c.Confirmed().Entity(c.Self().ID())
	for shown := range c.Self().Abilities() {
		info, _ := c.View().Rules().Ability(shown.Name)
		if known, ok := self.Ability(shown.Name); ok && info.Requestable && shown.CooldownEnd > known.CooldownEnd {
			c.failf("with nothing pending, a cooldown of %s is left over in the view", shown.Name)
		}
	}
}

func eachGUID(view *gas.View, visit func(guid uuid.UUID, what string)) {
	for e := range view.Entities() {
		for fx := range e.Effects() {
			visit(fx.GUID, fx.Name)
		}
		for run := range e.Running() {
			visit(run.GUID, run.Name)
		}
	}
	// A stack names only its newest part, until that goes.
	world := (*core.Sealed)(view).Open()
	for _, e := range world.Entities {
		for i := range e.Course {
			visit(world.GUID(e.Course[i].Key.Activation), "a dash or knockback")
		}
		for i := range e.Parts {
			visit(world.GUID(e.Parts[i].Key.Activation), world.Rules.Effects[e.Parts[i].Def].Name)
		}
	}
	for o := range view.Objects() {
		visit(o.GUID, o.Name)
	}
}

func (c *Client) checkAnswered() {
	if c.Pending() > 0 || len(c.Tally.Verdicts) != c.Tally.Requested {
		c.failf("%d of %d requests have had a verdict, and %d are pending", len(c.Tally.Verdicts), c.Tally.Requested, c.Pending())
	}
}

func (c *Client) checkSettled() {
	c.checkAnswered()
	now := c.sim.Now()
	switch {
	case !c.Joined():
		c.failf("it never joined")
		return
	case c.cutOff():
		c.failf("it never came back")
	case c.Confirmed().Tick()-c.checked > gas.Tick(c.sim.rules.TickRate()):
		c.failf("its state was last checked at tick %d", c.checked)
	case !c.sim.NoAudits && now-c.auditedAt > 2*time.Second:
		c.failf("its last audit was at %v", c.auditedAt)
	}
	for id, dead := range c.events.dead {
		if e := c.Confirmed().Entity(id); e.Exists() && e.Dead() != dead {
			c.failf("it was not told of the last death or respawn of entity %d", id)
		}
	}
	for _, cue := range c.events.bursts {
		if cue.open && now-cue.at > 2*time.Second && !c.isPutOffForGood(cue.name) {
			c.failf("the predicted cue %s of %v was neither confirmed nor cancelled", cue.name, cue.at)
		}
	}
}

// isPutOffForGood reports whether a cue is that of an execution which stays predicted, while new stacks keep restarting its period.
func (c *Client) isPutOffForGood(cue string) bool {
	putsOff := func(fx gas.Effect) bool {
		def := c.sim.effect(fx.Name)
		restarts := def.Stacking.Group != rules.NoStacking && !def.Stacking.KeepPeriod
		return restarts && c.sim.tables().Cues[def.PeriodCue] == cue
	}
	return some(c.View().Entities(), func(e gas.AbilitySystemComponent) bool { return some(e.Effects(), putsOff) })
}
