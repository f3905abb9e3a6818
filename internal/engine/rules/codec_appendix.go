package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

// appendices codes the parts that end the rules, and that a game may lack. One that writes anything is led by its number.
func (c *codec) appendices(parts ...func()) {
	if !c.Reading() {
		for number, part := range parts {
			start := len(c.Bytes())
			bin.Index(c.Coder, &number, len(parts))
			led := len(c.Bytes())
			part()
			if len(c.Bytes()) == led {
				c.Truncate(start)
			}
		}
		return
	}
	for least := 0; c.r.Format >= 2 && c.More(); {
		var number int
		bin.Index(c.Coder, &number, len(parts))
		if number < least || !c.More() {
			c.Failf("bytes are left over that are no appendix in its place")
			return
		}
		parts[number]()
		least = number + 1
	}
}
