package rules

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// The sizes of actions, objects and abilities are plain fields, so that a constant costs nothing. Where a formula gives
// one, the formula is listed beside the fields, and the field holds the most that it can give. So code that needs the
// true number asks the world: see core/size.go.

// Size names a number that a formula may give.
type Size uint8

const (
	// Of a shape.
	SizeRadius Size = iota
	SizeAngle
	SizeLength
	SizeWidth
	SizeHeight
	SizeLimit

	// Of a projectile or area. SizeRange is also an ability's.
	SizeSpeed
	SizeRange
	SizeHitRadius
	SizeLifetime

	// Of an action, for one recipient.
	SizeDash
	SizeKnockback
	SizeDuration
	SizeLevel
	SizeGrant

	SizeCharges
)

const (
	// minSpeed keeps a projectile with a range from flying for good.
	minSpeed = attributes.One / 10
	// minRange is above 0, which stands for no limit.
	minRange Value = 1
	maxTime        = Value(MaxTicks) * attributes.One
)

var sizeBounds = [...]attributes.Bounds{
	SizeRadius:    {Max: space.Limit},
	SizeAngle:     {Max: 360 * attributes.One},
	SizeLength:    {Max: space.Limit},
	SizeWidth:     {Max: space.Limit},
	SizeHeight:    {Max: space.Limit},
	SizeLimit:     {Max: MaxEntries * attributes.One},
	SizeSpeed:     {Min: minSpeed, Max: space.Limit},
	SizeRange:     {Min: minRange, Max: space.Limit},
	SizeHitRadius: {Max: space.Limit},
	SizeLifetime:  {Min: attributes.One, Max: maxTime},
	SizeDash:      {Max: space.Limit},
	SizeKnockback: {Min: -space.Limit, Max: space.Limit},
	SizeDuration:  {Max: maxTime},
	SizeLevel:     {Min: attributes.One, Max: MaxLevel * attributes.One},
	SizeGrant:     {Min: -MaxLevel * attributes.One, Max: MaxLevel * attributes.One},
	SizeCharges:   {Max: MaxStacks * attributes.One},
}

// Fit brings a formula's result within the size's bounds. Times round up to ticks, and counts down.
func (s Size) Fit(v Value) Value {
	v = sizeBounds[s].Clamp(v)
	switch s {
	case SizeLifetime, SizeDuration:
		return v.Ceil()
	case SizeLimit, SizeLevel, SizeGrant, SizeCharges:
		return v.Floor()
	}
	return v
}

// Varying is a size that a formula gives. Times are in ticks.
type Varying struct {
	Size    Size
	Formula Program
}

// NoLimit is the Limit of a shape that takes all whom it finds.
const NoLimit = -1

// Extent holds the sizes of one use of an action, or of one projectile or area.
type Extent struct {
	Shape space.Shape
	Limit int

	Speed, Range, Radius Value
	Lifetime             Tick

	Distance Value
	Duration Tick
	Level    int
	Grant    int
}

// Set takes a value that has been through Fit.
func (x *Extent) Set(size Size, v Value) {
	switch size {
	case SizeRadius:
		x.Shape.Radius = v
	case SizeAngle:
		x.Shape.Angle = v
	case SizeLength:
		x.Shape.Length = v
	case SizeWidth:
		x.Shape.Width = v
	case SizeHeight:
		x.Shape.Height = v
	case SizeLimit:
		x.Limit = int(v.Int())
	case SizeSpeed:
		x.Speed = v
	case SizeRange:
		x.Range = v
	case SizeHitRadius:
		x.Radius = v
	case SizeLifetime:
		x.Lifetime = Tick(v.Int())
	case SizeDash, SizeKnockback:
		x.Distance = v
	case SizeDuration:
		x.Duration = Tick(v.Int())
	case SizeLevel:
		x.Level = int(v.Int())
	case SizeGrant:
		x.Grant = int(v.Int())
	}
}

// OfObject returns one of the sizes that a projectile or area can have.
func (x *Extent) OfObject(size Size) Value {
	return [len(sizeBounds)]Value{
		SizeRadius: x.Shape.Radius, SizeAngle: x.Shape.Angle, SizeLength: x.Shape.Length, SizeWidth: x.Shape.Width, SizeHeight: x.Shape.Height,
		SizeSpeed: x.Speed, SizeRange: x.Range, SizeHitRadius: x.Radius, SizeLifetime: attributes.FromInt(int64(x.Lifetime)),
	}[size]
}

// Extent returns the action's fields, before any formula has had its say.
func (a *Action) Extent() Extent {
	x := Extent{Shape: a.Shape, Limit: a.Limit, Distance: a.Distance, Duration: a.Duration, Level: a.Level, Grant: a.Grant.Levels}
	if a.Limit == 0 {
		x.Limit = NoLimit
	}
	return x
}

// ObjectExtent returns the sizes of an object, given a value for each of its Varying.
func (r *Rules) ObjectExtent(id ObjectID, sizes []Value) Extent {
	o := &r.Objects[id]
	x := Extent{Shape: o.Shape, Speed: o.Speed, Range: o.Range, Radius: o.Radius, Lifetime: o.Lifetime}
	for i, v := range sizes {
		x.Set(o.Varying[i].Size, v)
	}
	if len(sizes) > 0 && x.Range > 0 && x.Speed > 0 {
		x.Lifetime = min(r.FlightTime(x.Range, x.Speed), MaxTicks)
	}
	return x
}

// FlightTime returns how long a projectile takes over its range.
func (r *Rules) FlightTime(distance, speed Value) Tick {
	distance, speed = min(distance, space.Limit), min(speed, space.Limit)
	return Tick((int64(distance)*int64(r.TickRate) + int64(speed) - 1) / int64(speed))
}

func eachVarying(list []Varying, visit func(*Program)) {
	each(list, func(v *Varying) { visit(&v.Formula) })
}

// eachSize visits the formula of every size in the rules.
func (r *Rules) eachSize(visit func(*Program)) {
	each(r.Abilities, func(a *Ability) { all(visit, &a.Target.RangeFormula, &a.ChargesFormula) })
	each(r.Objects, func(o *Object) { eachVarying(o.Varying, visit) })
	each(r.Actions, func(a *Action) {
		eachVarying(a.VaryingShape, visit)
		eachVarying(a.Varying, visit)
	})
}

// eachSizeOf visits the formulas of an action's sizes, and of those of the object that it makes.
func (r *Rules) eachSizeOf(a *Action, visit func(*Program)) {
	eachVarying(a.VaryingShape, visit)
	eachVarying(a.Varying, visit)
	if a.Kind == CreateObject {
		eachVarying(r.Objects[a.Object].Varying, visit)
	}
}
