package gas

import "github.com/gasmirror/gasmirror/gas/internal/rules"

// Rules is a game's compiled rules, as package ruleset loads them or as a
// client receives them. They are immutable, so any goroutine may use them.
type Rules rules.Sealed
