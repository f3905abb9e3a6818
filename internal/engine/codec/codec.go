// Package codec gives the engine's state a binary form: patches between two
// states of an entity, the events of a tick, requests, and whole worlds.
// docs/protocol.md states the layouts.
package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const (
	// MaxTick keeps sums of ticks far from overflow.
	MaxTick core.Tick = 1 << 48
	// maxList bounds an entity's effects and running abilities, and other lists.
	maxList = 1 << 16
)

// Codec reads or writes state as of World's tick, and checks it against World's rules.
type Codec struct {
	bin.Coder
	World *core.World

	lastOp     int          // where the head of a patch's latest step is
	offsets    []core.Value // of the entity whose delta is being read
	blankAttrs []core.Attr  // storage for WriteEntity
}

func (c *Codec) rules() *rules.Rules { return c.World.Rules }

// version is that of the rules' format, which the state's follows.
func (c *Codec) version() int { return c.World.Rules.Format }

func (c *Codec) ID(id *core.EntityID) { bin.Uint(&c.Coder, id) }
func (c *Codec) Tick(t *core.Tick)    { bin.Range(&c.Coder, t, 0, MaxTick) }

// future codes an optional later tick by its distance; 0 is none.
func (c *Codec) future(t *core.Tick) {
	var ahead core.Tick
	if *t != 0 {
		ahead = *t - c.World.Tick
	}
	c.Tick(&ahead)
	if !c.Reading() {
		return
	}
	*t = 0
	if ahead != 0 {
		*t = c.World.Tick + ahead
	}
}

// beat is future for the next execution or pulse, which only what has a period can have.
func (c *Codec) beat(t *core.Tick, period rules.Period) {
	c.future(t)
	if *t != 0 && period == 0 {
		c.Failf("something with no period has a next beat")
		*t = 0
	}
}

// past codes a tick that has come by its age.
func (c *Codec) past(t *core.Tick) {
	age := c.World.Tick - *t
	bin.Range(&c.Coder, &age, 0, c.World.Tick)
	if c.Reading() {
		*t = c.World.Tick - age
	}
}

// Seq moves the server's flag to the lowest bit, so that its counter stays short too.
func (c *Codec) Seq(seq *uint64) {
	counter, flag := *seq&^core.ServerSeq, *seq/core.ServerSeq
	x := counter<<1 | flag
	bin.Range(&c.Coder, &x, 0, core.MaxSeq)
	if c.Reading() {
		counter, flag = x>>1, x&1
		*seq = flag*core.ServerSeq + counter
	}
}

func (c *Codec) activation(a *core.Activation) {
	c.ID(&a.Entity)
	c.Seq(&a.Seq)
}

func (c *Codec) action(id *rules.ActionID)   { bin.Index(&c.Coder, id, len(c.rules().Actions)) }
func (c *Codec) ability(id *rules.AbilityID) { bin.Index(&c.Coder, id, len(c.rules().Abilities)) }
func (c *Codec) team(id *rules.TeamID)       { bin.Index(&c.Coder, id, len(c.rules().Teams)) }
func (c *Codec) level(level *int)            { bin.Range(&c.Coder, level, 0, rules.MaxLevel) }

// key leaves out the target, which the place of a key usually implies. Its
// action only names it, and is 0 in keys that no action made.
func (c *Codec) key(k *core.Key) {
	c.activation(&k.Activation)
	bin.Index(&c.Coder, &k.Action, rules.MaxEntries)
	bin.Uint(&c.Coder, &k.Occurrence)
}

func (c *Codec) vec(v *core.Vec) {
	c.Value(&v.X)
	c.Value(&v.Y)
	c.Value(&v.Z)
	if !v.Valid() {
		c.Fail(core.ErrOutOfBounds)
	}
}

func (c *Codec) pose(p *core.Pose) {
	c.vec(&p.Position)
	c.vec(&p.Facing)
}

func (c *Codec) values(v *core.Values) {
	if c.Reading() {
		*v = core.Values{}
	}
	if c.version() < 2 {
		c.valuesByMask(v)
		return
	}
	bin.Range(&c.Coder, &v.Count, 0, rules.MaxCallerValues)
	least := 0
	for i := range v.Count {
		name := int(v.Names[i])
		bin.Range(&c.Coder, &name, least, len(c.rules().CallerValues)-1)
		if c.Reading() {
			v.Names[i] = uint16(name)
		}
		c.Value(&v.Of[i])
		least = name + 1
	}
}

// valuesByMask is for format 1, whose games have a bit for each name.
func (c *Codec) valuesByMask(v *core.Values) {
	var mask int
	for entry := range v.All {
		mask |= 1 << entry.Name
	}
	bin.Index(&c.Coder, &mask, 1<<len(c.rules().CallerValues))
	for name := range c.rules().CallerValues {
		if mask>>name&1 != 0 {
			c.callerValue(v, name)
		}
	}
}

func (c *Codec) callerValue(v *core.Values, name int) {
	entry, _ := v.Get(name)
	c.Value(&entry.Value)
	if c.Reading() {
		v.Put(entry)
	}
}

// keptValues codes the values of an effect, running ability or object, with who may know them.
func (c *Codec) keptValues(v *core.Values) {
	c.values(v)
	if c.version() < 2 {
		return
	}
	for i := range v.Count {
		bin.Range(&c.Coder, &v.Secrecy[i], core.Public, core.Hidden)
	}
}

// target codes the part of a target that an ability uses.
func (c *Codec) target(t *core.Target, ability rules.AbilityID) {
	if c.Err() != nil {
		return
	}
	if c.Reading() {
		*t = core.Target{}
	}
	switch c.rules().Abilities[ability].Target.Kind {
	case rules.TargetPoint, rules.TargetDirection:
		c.vec(&t.Vec)
	default:
		bin.Range(&c.Coder, &t.Count, 0, rules.MaxTargets)
		for i := range t.Count {
			c.ID(&t.Entities[i])
		}
	}
}

// Scenes codes which are loaded. In a game of one scene that takes no bytes.
func (c *Codec) Scenes(set *rules.SceneSet) {
	count := len(c.rules().Scenes)
	if c.Reading() {
		*set = rules.SceneSet{} // others may share its list
	}
	if count == 1 {
		return
	}
	bin.Index(&c.Coder, &set.Main, count)
	last := rules.SceneID(rules.None)
	for i := range bin.List(&c.Coder, &set.Additive, count-1) {
		id := &set.Additive[i]
		bin.Index(&c.Coder, id, count)
		if *id <= last || *id == set.Main {
			c.Failf("scene %d is out of order or loaded twice", *id)
		}
		last = *id
	}
}

// Request codes what a client sends.
func (c *Codec) Request(r *core.Request) {
	c.activation(&r.Activation)
	c.Tick(&r.Tick)
	c.ability(&r.Ability)
	hasValues := r.Values.Count > 0
	c.Flags(&r.Stop, &r.Placed, &hasValues)
	stopsHold := r.Stop && c.Err() == nil && c.rules().Abilities[r.Ability].Holds()
	if stopsHold {
		bin.Range(&c.Coder, &r.StopKind, 0, core.CallOff)
		bin.Range(&c.Coder, &r.After, 0, rules.MaxTicks)
	} else if c.Reading() {
		r.StopKind, r.After = core.PlainStop, 0
	}
	if !r.Stop || stopsHold && r.Aims() { // a what-if run can have the release of what is no longer held
		c.target(&r.Target, r.Ability)
	}
	if r.Placed {
		c.pose(&r.Pose)
		bin.Uint(&c.Coder, &r.Warps)
		c.Tick(&r.Seen)
	}
	if hasValues {
		c.values(&r.Values)
	}
}

// sizes codes what an object's formulas gave at its launch.
func (c *Codec) sizes(o *core.Object) {
	if c.Err() != nil {
		return
	}
	varying := c.rules().Objects[o.Def].Varying
	if c.Reading() {
		o.Sizes = append(o.Sizes[:0], make([]core.Value, len(varying))...)
	}
	for i := range o.Sizes {
		c.Value(&o.Sizes[i])
		if c.Reading() && o.Sizes[i] != varying[i].Size.Fit(o.Sizes[i]) {
			c.Failf("a size of %v is out of range", o.Sizes[i])
		}
	}
}

// Object codes a whole object.
func (c *Codec) Object(o *core.Object) {
	bin.Uint(&c.Coder, &o.ID)
	bin.Index(&c.Coder, &o.Def, len(c.rules().Objects))
	c.key(&o.Key)
	c.ID(&o.Key.Target)
	c.team(&o.Team)
	c.past(&o.Born)
	c.pose(&o.Pose)
	for i := range bin.List(&c.Coder, &o.Hits, maxList) {
		c.ID(&o.Hits[i])
	}
	c.homing(o)
	c.sizes(o)
	// Only its owner is told the level, and with it the rest.
	c.level(&o.Level)
	if o.Level == 0 || c.Err() != nil {
		return
	}
	if c.version() >= 2 {
		c.vec(&o.Origin)
		c.borrowed(o)
		c.visitors(o)
	} else if c.Reading() {
		o.Origin = o.Position
	}
	c.keptValues(&o.Values)
	if c.Reading() {
		o.Captured = make([]core.Value, len(c.rules().Objects[o.Def].Captures))
	}
	for i := range o.Captured {
		c.Value(&o.Captured[i])
	}
}
