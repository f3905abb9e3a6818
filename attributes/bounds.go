package attributes

// Bounds is an inclusive range. Its zero value allows only 0.
type Bounds struct{ Min, Max Value }

// Clamp returns the allowed value nearest to v. If the bounds cross, the minimum wins.
func (b Bounds) Clamp(v Value) Value { return max(min(v, b.Max), b.Min) }
