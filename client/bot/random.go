package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

// randomPlayer casts whatever it can and wanders near the others. It is the reference workload, so its choices stay as they are.
type randomPlayer struct {
	client *client.Client
	random *rand.Rand

	heading gas.Vec
	turnAt  gas.Tick
	// stood is where its motor was at stoodAt.
	stood   gas.Vec
	stoodAt gas.Tick

	abilities []gas.Ability
	targets   []gas.EntityID
}

func (b *randomPlayer) Reset() { b.turnAt, b.stoodAt = 0, 0 }

// FollowUp has nothing to do, as a stop is one of its casts.
func (*randomPlayer) FollowUp() uuid.UUID { return uuid.Nil }

func (b *randomPlayer) Move(seconds float64) {
	if b.client.Self().HasMotor() {
		b.steer()
	} else {
		b.walk(seconds)
	}
}

// Cast tries its abilities in random order until one is sent.
func (b *randomPlayer) Cast() uuid.UUID {
	view := b.client.View()
	b.abilities = slices.AppendSeq(b.abilities[:0], b.client.Self().Abilities())
	b.random.Shuffle(len(b.abilities), func(i, j int) { b.abilities[i], b.abilities[j] = b.abilities[j], b.abilities[i] })
	for _, ability := range b.abilities {
		info, _ := view.Rules().Ability(ability.Name)
		var guid uuid.UUID
		switch {
		case !info.Requestable:
		case ability.Running:
			// It lets most casts and channels run their course.
			if b.random.IntN(stopOdds(info.Kind, view.Rules().TickRate())) == 0 {
				guid, _ = b.client.Stop(ability.Name)
			}
		case ability.CooldownEnd > view.Tick()+1, info.MaxCharges > 0 && ability.Charges == 0:
		default:
			if target, ok := b.aim(&info); ok {
				guid, _ = b.client.Activate(ability.Name, target)
			}
			if guid != uuid.Nil && info.CancelOnMove {
				_ = b.client.Halt() // it fails only with no motor, which then has nothing to halt
			}
		}
		if guid != uuid.Nil {
			return guid
		}
	}
	return uuid.Nil
}

func stopOdds(kind gas.AbilityKind, tickRate int) int {
	if kind == gas.Toggle {
		return tickRate
	}
	return 5 * tickRate
}

// aim picks among the entities in reach, and reports whether there is anything to aim at.
func (b *randomPlayer) aim(info *gas.AbilityInfo) (gas.Target, bool) {
	self := b.client.Self()
	relations := info.Relations
	if info.Target == gas.TargetPoint || info.Target == gas.TargetDirection {
		relations = gas.Enemy
	}
	b.findTargets(relations, info)
	switch {
	case info.Target == gas.TargetSelf:
		return gas.Target{}, true
	case len(b.targets) == 0:
		offset := b.randomHeading()
		return gas.Target{Point: self.Position().Add(offset), Direction: offset}, info.Target == gas.TargetPoint || info.Target == gas.TargetDirection
	}
	at := b.client.View().Entity(b.targets[0]).Position()
	direction := at.Sub(self.Position())
	if direction == (gas.Vec{}) {
		direction = self.Facing()
	}
	return gas.Target{Entities: b.targets[:min(len(b.targets), info.MaxTargets)], Point: at, Direction: direction}, true
}

func (b *randomPlayer) findTargets(relations gas.Relation, info *gas.AbilityInfo) {
	view, self := b.client.View(), b.client.Self()
	b.targets = b.targets[:0]
	for e := range view.Entities() {
		switch {
		case e.Dead() || self.RelationTo(e.ID())&relations == 0:
		case info.Range > 0 && e.Position().Sub(self.Position()).Len() > info.Range:
		case info.LineOfSight && !self.HasLineOfSight(e.ID()):
		default:
			b.targets = append(b.targets, e.ID())
		}
	}
	b.random.Shuffle(len(b.targets), func(i, j int) { b.targets[i], b.targets[j] = b.targets[j], b.targets[i] })
}

func (b *randomPlayer) randomHeading() gas.Vec {
	return gas.Heading(attributes.FromInt(b.random.Int64N(360)))
}
