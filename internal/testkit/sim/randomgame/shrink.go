package randomgame

import (
	"maps"
	"slices"
)

// Shrink takes out every key and list entry without which the game still
// loads and is still wanted. One pass may leave some that a second takes.
func (g Game) Shrink(wanted func(Game) bool) Game {
	root := shrink(g.root, func(root any) bool {
		smaller := Game{root: root.(table)}
		_, err := smaller.Load()
		return err == nil && smaller.hidesSecrets() && wanted(smaller)
	})
	return Game{root: root.(table)}
}

// shrink changes nothing in place. It tries whole parts before their insides.
func shrink(value any, wanted func(any) bool) any {
	switch value := value.(type) {
	case table:
		return shrinkTable(value, wanted)
	case list:
		return shrinkList(value, wanted)
	}
	return value
}

func shrinkTable(t table, wanted func(any) bool) table {
	for _, key := range sortedKeys(t) {
		without := maps.Clone(t)
		delete(without, key)
		if wanted(without) {
			t = without
		}
	}
	for _, key := range sortedKeys(t) {
		with := func(part any) table {
			changed := maps.Clone(t)
			changed[key] = part
			return changed
		}
		t = with(shrink(t[key], func(part any) bool { return wanted(with(part)) }))
	}
	return t
}

func shrinkList(l list, wanted func(any) bool) list {
	for i := len(l) - 1; i >= 0; i-- {
		if without := slices.Concat(l[:i], l[i+1:]); wanted(without) {
			l = without
		}
	}
	for i := range l {
		with := func(part any) list { return slices.Concat(l[:i], list{part}, l[i+1:]) }
		l = with(shrink(l[i], func(part any) bool { return wanted(with(part)) }))
	}
	return l
}
