package rules

import (
	"crypto/sha256"
	"fmt"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/engine/level"
)

// Hash names a set of encoded rules.
type Hash [16]byte

func HashOf(encoded []byte) Hash {
	sum := sha256.Sum256(encoded)
	return Hash(sum[:len(Hash{})])
}

// Sealed is a game's rules in both their forms. It has no exported field, so a
// public type can be defined on it without showing the tables.
type Sealed struct {
	full, client     *Rules
	fullID, clientID Hash
	encodedClient    []byte
	// terrain is set only in a fork. It is atomic because any goroutine may use rules.
	terrain *atomic.Pointer[Terrain]
}

// Seal checks and links r, and makes the copy that clients get. It keeps the levels that r's scenes have.
func Seal(r *Rules) (*Sealed, error) {
	encoded, err := Encode(r)
	if err != nil {
		return nil, fmt.Errorf("the rules cannot be compiled: %w", err)
	}
	// Decoding copies the tables, and drops whatever the format does not carry.
	full, err := Decode(encoded)
	if err != nil {
		return nil, err
	}
	stripped, err := Decode(encoded)
	if err != nil {
		return nil, err
	}
	stripped.strip()
	encodedClient, err := Encode(stripped)
	if err != nil {
		return nil, err
	}
	s, err := SealClient(encodedClient)
	if err != nil {
		return nil, err
	}
	s.full, s.fullID = full, HashOf(encoded)
	var levels []*level.Level
	for i := range r.Scenes {
		if l := r.Scenes[i].Level; l != nil {
			levels = append(levels, l)
		}
	}
	if len(levels) == 0 {
		return s, nil
	}
	return s.WithLevels(levels...)
}

// SealClient reads a client copy. It keeps encoded.
func SealClient(encoded []byte) (*Sealed, error) {
	r, err := Decode(encoded)
	if err != nil {
		return nil, err
	}
	id := HashOf(encoded)
	return &Sealed{full: r, client: r, fullID: id, clientID: id, encodedClient: encoded}, nil
}

func (s *Sealed) Full() *Rules          { return s.full }
func (s *Sealed) FullHash() Hash        { return s.fullID }
func (s *Sealed) Client() *Rules        { return s.client }
func (s *Sealed) ClientHash() Hash      { return s.clientID }
func (s *Sealed) EncodedClient() []byte { return s.encodedClient }

// Fork returns the same rules with a terrain of their own, which is at first that of the first scene.
// A game of one scene and no barriers has only that terrain, so its rules are returned as they are.
func (s *Sealed) Fork() *Sealed {
	if len(s.full.Scenes) == 1 && !s.full.HasBarriers {
		return s
	}
	fork := *s
	fork.terrain = new(atomic.Pointer[Terrain])
	fork.terrain.Store(s.full.first)
	return &fork
}

// SetTerrain is for what Fork returned.
func (s *Sealed) SetTerrain(t *Terrain) {
	if s.terrain != nil {
		s.terrain.Store(t)
	}
}

// Terrain returns nil if the game has several scenes and s is no fork.
func (s *Sealed) Terrain() *Terrain {
	switch {
	case s.terrain != nil:
		return s.terrain.Load()
	case len(s.full.Scenes) == 1:
		return s.full.first
	}
	return nil
}

// strip removes what only the server may know or decide.
func (r *Rules) strip() {
	r.stripMatch()
	r.Brains = nil
	tables := r.Tables
	r.Tables, r.Calculations, r.CustomAbilities = nil, nil, nil
	hide := func(p *Program) {
		if r.secret(*p) {
			*p = Program{{Op: OpHidden}}
		}
		// Only the tables of formulas that stay are kept.
		for i := range *p {
			if in := &(*p)[i]; in.Op == OpTable {
				r.Tables = append(r.Tables, tables[in.Arg])
				in.Arg = int64(len(r.Tables) - 1)
			}
		}
	}
	each(r.Effects, func(e *Effect) {
		hideChance(&e.Chance)
		all(hide, &e.Duration, &e.Shield.Amount, &e.Critical.Chance, &e.Critical.Multiplier, &e.Lifesteal.Share)
		each(e.Modifiers, func(m *Modifier) {
			if r.secretModifier(m) {
				m.Magnitude = Program{{Op: OpHidden}}
			}
			hide(&m.Magnitude)
		})
		each(e.Cooldowns, func(c *CooldownChange) { all(hide, &c.Ticks, &c.Share) })
	})
	each(r.Abilities, func(a *Ability) {
		a.Scripted, a.Custom = a.Custom != None, None
		all(hide, &a.Hold.Max, &a.Recovery, &a.Refill, &a.Duration)
		each(a.Cost, func(c *Cost) { hide(&c.Amount) })
		each(a.PulseCost, func(c *Cost) { hide(&c.Amount) })
		each(a.Cooldowns, func(c *Cooldown) { hide(&c.Duration) })
	})
	each(r.Actions, func(a *Action) {
		a.Spawn.strip(hide)
		each(a.Values, func(v *Assignment) { hide(&v.Value) })
	})
	r.eachSize(hide)
	r.eachCondition(hide)
	each(r.Actions, func(a *Action) { hideChance(&a.Chance) })
	r.eachMomentFormula(hide)
	each(r.Units, func(u *Unit) {
		each(u.Attributes, func(s *Start) {
			if r.Attributes[s.Attr].Visibility == ServerOnly {
				s.Value = 0
			}
		})
	})
}
