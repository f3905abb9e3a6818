package attributes

// Bounds is an inclusive range. Its zero value allows only 0; start from [Unbounded].
type Bounds struct{ Min, Max Value }

// Unbounded returns the bounds that allow every value.
func Unbounded() Bounds { return Bounds{Min: MinValue, Max: MaxValue} }

// Clamp returns the allowed value nearest to v. If the bounds cross, the minimum wins.
func (b Bounds) Clamp(v Value) Value { return max(min(v, b.Max), b.Min) }
