package rules

import "github.com/gasmirror/gasmirror/attributes"

// Period is the time between two beats, in ticks with four decimal places; 0 is none.
// A beat falls on the first tick that is not before its exact time, so the rate holds
// for any period: 7.5 ticks beats at 8, 15, 23 and 30, and 0.5 twice in each tick.
type Period Value

// MinPeriod bounds the beats in one tick.
const MinPeriod = Period(attributes.One / 50)

// Every returns the period of so many whole ticks.
func Every(ticks Tick) Period { return Period(attributes.FromInt(int64(ticks))) }

func (p Period) beatsBy(age Tick) int64 { return int64(Every(age) / p) }

// BeatsAt returns how many beats fall on an age of 1 or more.
func (p Period) BeatsAt(age Tick) int64 { return p.beatsBy(age) - p.beatsBy(age-1) }

// NextAge returns the first age after this one that has a beat.
func (p Period) NextAge(age Tick) Tick {
	exact := Value(p.beatsBy(age)+1) * Value(p)
	return Tick(exact.Ceil().Int())
}

// After returns the beat that follows one at a tick. A beat's lag is how far its tick is past its exact time.
func (p Period) After(tick Tick, lag Value) (next Tick, nextLag Value) {
	exact := Value(p) - lag
	whole := exact.Ceil()
	return tick + Tick(whole.Int()), whole - exact
}
