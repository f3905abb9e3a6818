package replica

// inStealth reports whether the subject is kept from all but its own side.
func (s *Subject) inStealth() bool { return s.Entity != nil && s.set.engine().Hidden(s.Entity) }

func (s *Subject) summonedBy(v *Viewer) bool { return v.body != nil && s.Entity.Summoner == v.body.ID }

// reviewStealth has those that have just vanished or been revealed judged in this tick.
func (set *Set) reviewStealth() {
	w := set.engine()
	if !w.Rules.HasStealth {
		return
	}
	for _, e := range w.Changed {
		if s := set.subjects[e.ID]; s != nil && s.hidden != w.Hidden(e) {
			s.hidden = !s.hidden
			set.relevance.review(s)
		}
	}
}
