package codec

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	saveMagic  = "GASW"
	maxSaved   = 1 << 30 // entries in a list
	maxLeavers = 1 << 20
	// MaxMemoName bounds the names under which Go code keeps values.
	MaxMemoName = 255
)

// SaveHeaderSize is the length of the part of a save that names its format and rules.
const SaveHeaderSize = len(saveMagic) + 1 + len(rules.Hash{})

// Save appends all of w's state to dst. Equal states give equal bytes.
func Save(dst []byte, w *core.World) ([]byte, error) {
	c := Codec{World: w}
	c.Write(dst)
	c.WriteSave()
	return c.Bytes(), c.Err()
}

// WriteSave writes all of the world's state.
func (c *Codec) WriteSave() { c.state(&c.World.State, maxSaved) }

// Restore replaces w's state. On an error it leaves w as it was.
func Restore(w *core.World, data []byte) error { return RestoreAtMost(w, data, maxSaved) }

// RestoreAtMost is Restore for data that may have no more than so many entities.
func RestoreAtMost(w *core.World, data []byte, entities int) error {
	scratch := core.New(w.Sealed, core.Authority, 0, core.Extensions{})
	c := Codec{World: scratch}
	c.Read(data)
	c.state(&scratch.State, entities)
	if err := c.Finish(); err != nil {
		return fmt.Errorf("cannot restore the world: %w", err)
	}
	w.Load(scratch.State)
	return nil
}

func (c *Codec) state(s *core.State, maxEntities int) {
	c.header()
	c.Tick(&s.Tick)
	c.Uvarint(&s.Seed)
	c.ID(&s.LastEntity)
	if c.rules().HasSpawns {
		c.LastSpawned(&s.LastSpawned)
	}
	bin.Uint(&c.Coder, &s.LastObject)
	bin.Range(&c.Coder, &s.LastSeq, 0, core.ServerSeq/2)
	c.Scenes(&s.Scenes)
	var lastEntity core.EntityID
	for i := range bin.List(&c.Coder, &s.Entities, maxEntities) {
		if c.Reading() {
			s.Entities[i] = c.ReadEntity()
		} else {
			c.WriteEntity(s.Entities[i])
		}
		if c.Err() != nil {
			return
		}
		e := s.Entities[i]
		c.private(e)
		if e.ID <= lastEntity || !s.HandedOut(e.ID) {
			c.Failf("entity %d is out of order", e.ID)
		}
		lastEntity = e.ID
	}
	var lastObject uint32
	for i := range bin.List(&c.Coder, &s.Objects, core.MaxObjects) {
		if c.Reading() {
			s.Objects[i] = new(core.Object)
		}
		o := s.Objects[i]
		c.Object(o)
		if o.Level == 0 || o.ID <= lastObject || o.ID > s.LastObject {
			c.Failf("object %d is incomplete or out of order", o.ID)
		}
		lastObject = o.ID
	}
	if c.version() >= 2 {
		c.Leavers(&s.Leavers)
	}
	for i := range bin.List(&c.Coder, &s.Inputs, maxList) {
		c.Input(&s.Inputs[i])
	}
}

// Leavers codes the whole list.
func (c *Codec) Leavers(list *[]core.Leaver) {
	r := c.rules()
	var last core.EntityID
	for i := range bin.List(&c.Coder, list, maxLeavers) {
		l := &(*list)[i]
		c.ID(&l.ID)
		if l.ID <= last {
			c.Failf("leaver %d is out of order", l.ID)
		}
		last = l.ID
		if r.HasSpawns {
			c.ID(&l.Summoner)
		}
		for j := range bin.List(&c.Coder, &l.Attrs, len(r.Attributes)) {
			bin.Index(&c.Coder, &l.Attrs[j].Attr, len(r.Attributes))
			c.Value(&l.Attrs[j].Value)
		}
		for j := range bin.List(&c.Coder, &l.Tags, len(r.Tags)) {
			bin.Index(&c.Coder, &l.Tags[j], len(r.Tags))
		}
	}
}

func (c *Codec) header() {
	magic := []byte(saveMagic)
	c.Raw(magic)
	if string(magic) != saveMagic {
		c.Failf("the data is not a saved world")
	}
	version := c.version()
	bin.Index(&c.Coder, &version, maxList)
	if version != c.version() {
		c.Failf("its format is version %d, and that of the rules is version %d", version, c.version())
	}
	hash := c.World.Sealed.FullHash()
	c.Raw(hash[:])
	if hash != c.World.Sealed.FullHash() {
		c.Failf("it was saved under other rules")
	}
}

func (c *Codec) private(e *core.Entity) {
	c.captures(e.Effects)
	p := &e.Private
	c.home(p)
	c.Seq(&p.LastSeq)
	c.Tick(&p.LastStamp)
	c.requests(p)
	c.walk(p)
	c.grace(p)
	for i := range bin.List(&c.Coder, &p.Trail, maxList) {
		c.past(&p.Trail[i].Until)
		c.vec(&p.Trail[i].Position)
	}
	c.memory(p)
	if c.version() >= 2 {
		c.air(&p.Air)
	}
	if c.World.HasMotor(e) {
		c.trip(p)
	}
}

func (c *Codec) walk(p *core.Private) {
	c.Value(&p.Allowance)
	c.past(&p.MovedAt)
}

func (c *Codec) grace(p *core.Private) {
	c.Value(&p.GraceSpeed)
	c.Tick(&p.GraceUntil)
}

func (c *Codec) air(air *core.Air) {
	c.Flags(&air.Falls)
	c.Value(&air.Footing)
	if air.Footing.Abs() > space.Limit {
		c.Fail(core.ErrOutOfBounds)
	}
	c.Tick(&air.Since)
}

// home codes what a death, a respawn and a change of unit go by.
func (c *Codec) home(p *core.Private) {
	c.pose(&p.Home)
	if c.version() < 2 {
		return
	}
	c.activation(&p.Wounded)
	c.stay(&p.Stay)
	attrs := len(c.rules().Attributes)
	for i := range bin.List(&c.Coder, &p.StartedFull, attrs) {
		bin.Index(&c.Coder, &p.StartedFull[i], attrs)
	}
	c.shares(p)
	if r := c.rules(); len(r.Awaiting) > 0 {
		for i := range bin.List(&c.Coder, &p.Met, len(r.Abilities)) {
			bin.Index(&c.Coder, &p.Met[i], len(r.Abilities))
		}
	}
}

func (c *Codec) shares(p *core.Private) {
	attrs := len(c.rules().Attributes)
	for i := range bin.List(&c.Coder, &p.Shares, attrs) {
		share := &p.Shares[i]
		bin.Index(&c.Coder, &share.Attr, attrs)
		c.Value(&share.Amount)
		c.Value(&share.Of)
		if share.Of <= 0 {
			c.Failf("a share is of nothing")
		}
	}
}

// captures codes what only the server knows of each effect.
func (c *Codec) captures(effects []core.Effect) {
	for i := range effects {
		fx := &effects[i]
		c.team(&fx.Team)
		for j := range c.rules().Effects[fx.Def].Captures {
			c.Value(&fx.Captured[j])
		}
	}
}

func (c *Codec) requests(p *core.Private) {
	for i := range bin.List(&c.Coder, &p.Queue, core.MaxQueued) {
		c.waiting(&p.Queue[i])
	}
	if c.Reading() {
		p.Buffered = core.Request{}
	}
	c.Tick(&p.BufferedUntil)
	if p.BufferedUntil != 0 {
		c.waiting(&p.Buffered)
	}
	if c.version() >= 2 {
		c.Tick(&p.Delay)
		c.Tick(&p.DelayUntil)
	}
}

func (c *Codec) memory(p *core.Private) {
	for i := range bin.List(&c.Coder, &p.Memory, maxSaved) {
		c.String(&p.Memory[i].Name, MaxMemoName)
		c.Value(&p.Memory[i].Value)
	}
}

func (c *Codec) waiting(r *core.Request) {
	c.Request(r)
	bin.Int(&c.Coder, &r.Early)
	if c.version() >= 2 {
		c.Tick(&r.Late)
		c.Flags(&r.Held)
	}
}

// Input codes the fields that its kind uses.
func (c *Codec) Input(in *core.Input) {
	r := c.rules()
	bin.Range(&c.Coder, &in.Kind, 0, core.InputSetBase)
	c.ID(&in.Subject)
	switch in.Kind {
	case core.InputRequest:
		c.Request(&in.Request)
	case core.InputSpawn:
		bin.Index(&c.Coder, &in.Def, len(r.Units))
		c.team(&in.Team)
		c.Raw(in.Prefix[:])
		c.pose(&in.Pose)
		c.carryover(in)
	case core.InputGrant:
		c.ability(&in.Ability)
		c.level(&in.Level)
	case core.InputRevoke:
		c.ability(&in.Ability)
	case core.InputApply:
		bin.Index(&c.Coder, &in.Def, len(r.Effects))
		c.activation(&in.Activation)
		c.level(&in.Level)
		c.values(&in.Values)
	case core.InputRemove:
		bin.Index(&c.Coder, &in.Def, len(r.Effects))
	case core.InputSignal:
		bin.Index(&c.Coder, &in.Def, len(r.Tags))
		c.activation(&in.Activation)
		c.callerValue(&in.Values, rules.CallerMagnitude)
	case core.InputMove, core.InputTeleport, core.InputClaim, core.InputHome:
		c.pose(&in.Pose)
	case core.InputFace:
		c.vec(&in.Pose.Facing)
	case core.InputSetBase:
		bin.Index(&c.Coder, &in.Def, len(r.Attributes))
		c.callerValue(&in.Values, rules.CallerMagnitude)
	case core.InputTeam:
		c.team(&in.Team)
	case core.InputScenes:
		c.Scenes(&in.Scenes)
	case core.InputMatch:
		c.matchOrder(&in.Match)
	case core.InputSteer:
		c.steering(&in.Steering)
	case core.InputRoute:
		c.route(&in.Path)
		bin.Range(&c.Coder, &in.Stage, core.NoTrip, core.CutOff)
	}
}

func (c *Codec) carryover(in *core.Input) {
	if c.version() < 2 {
		return
	}
	present := in.Carryover != nil
	c.Flags(&present)
	if !present {
		return
	}
	// Its ticks count from 0.
	now := c.World.Tick
	c.World.Tick = 0
	defer func() { c.World.Tick = now }()
	if c.Reading() {
		in.Carryover = c.ReadEntity()
	} else {
		c.WriteEntity(in.Carryover)
	}
	if c.Err() == nil {
		c.captures(in.Carryover.Effects)
		c.shares(&in.Carryover.Private)
	}
}
