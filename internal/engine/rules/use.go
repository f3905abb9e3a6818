package rules

// Use is what a unit does for one who uses it.
type Use struct {
	Filter  Filter     // for the thing, as its user sees it
	Actions []ActionID // with the user as their source, and the thing as their target
}

func (c *codec) use(u *Use) {
	c.filter(&u.Filter)
	c.actions(&u.Actions)
}
