package rules

// Kind is how a game's files describe the life of an ability. PlanOf says what it means; the engine reads only the Plan.
type Kind uint8

const (
	KindInstant Kind = iota
	KindCast
	KindChannel
	KindPassive
	KindToggle
	KindTriggered
)

// Starter is what starts an ability. The server may also request a triggered one.
type Starter uint8

const (
	ByRequest Starter = iota
	ByTrigger
	ByGrant // and nobody may start or stop it
)

// Plan is what an ability's kind compiles to.
type Plan struct {
	// An activation goes through its phases in order, and ends after the last. Exactly one of them commits.
	Phases    []Phase
	StartedBy Starter
	// Persistent says that it runs on through cancels, interruptions, death and pulses that fail.
	Persistent bool
	// HasAuras says that its lasting effects are tied to it by default, and that those in a shape are auras.
	HasAuras bool

	// These follow from the phases.
	Lasting  bool // an activation can outlive the operation that starts it
	LastWait int  // the last phase that it can wait in
}

// Phase is a stretch of an activation. One that is not Open and has no length is over at once.
type Phase struct {
	Name string // a verb, for explanations

	// At its start.
	Commits bool // it starts cooldowns, pays the cost and runs OnCommit

	// While it lasts.
	Length     Program // in ticks
	MinLength  Tick
	Open       bool // it has no set end
	Pulses     bool
	Holds      bool // a release ends it, and gives the aim
	Recovers   bool // the ability has done its work, and no client can stop it
	Releasable bool // a request to stop completes the phase, and does not cancel the ability

	// When it completes, after a wait.
	Rechecks bool // the commit is still to come, so its checks must pass again
	Finishes bool // OnFinish runs if the target is still valid
}

// Waits reports whether the phase can take time.
func (p *Phase) Waits() bool { return p.Open || len(p.Length) > 0 }

// PlanOf compiles an ability's kind.
func PlanOf(a *Ability) Plan {
	commit := Phase{Commits: true}
	pulses := a.Period > 0

	var plan Plan
	if a.Holds() {
		plan.addHold(&a.Hold)
	}
	switch a.Kind {
	case KindInstant:
		plan.Add(commit)
	case KindTriggered:
		plan.StartedBy = ByTrigger
		plan.Add(commit)
	case KindCast:
		plan.Add(Phase{Name: "cast", Length: a.Duration, Rechecks: true})
		plan.Add(commit)
	case KindChannel:
		open := len(a.Duration) == 0
		plan.Add(Phase{Name: "channel", Commits: true, Length: a.Duration, MinLength: 1, Open: open, Pulses: pulses, Finishes: true})
	case KindToggle:
		plan.HasAuras = true
		plan.Add(Phase{Commits: true, Open: true, Pulses: pulses, Releasable: true})
	case KindPassive:
		plan.StartedBy, plan.Persistent, plan.HasAuras = ByGrant, true, true
		plan.Add(Phase{Commits: true, Open: true, Pulses: pulses})
	}
	if len(a.Recovery) > 0 {
		plan.Add(Phase{Name: "recover", Length: a.Recovery, Recovers: true})
	}
	return plan
}

func (p *Plan) Add(phase Phase) {
	if phase.Waits() {
		p.Lasting = true
		p.LastWait = len(p.Phases)
	}
	p.Phases = append(p.Phases, phase)
}

// HoldsEffects reports whether an activation waits after its commit, so that effects can be tied to it.
func (p *Plan) HoldsEffects() bool { return p.Lasting && !p.Phases[p.LastWait].Rechecks }
