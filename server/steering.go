package server

import (
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

const (
	// patience is how many seconds a predicted dash or blink may come before the world's.
	patience = 0.25
	// castPatience is the same while the ability that dashes has yet to do so. A stall starts a cast late.
	castPatience = 1.5
	// paceMemory is how many seconds an owner may go on at a speed that it has lost.
	paceMemory = 1.5
	// strideMargin and roundingMargin tell a walk from a jump. The world makes the real check.
	strideMargin   = 1.2
	roundingMargin = 0.05
	maxWords       = 128
)

// word is one pose that an owner has sent.
type word struct {
	pose     transform.Pose
	valid    bool
	sentAt   float64 // by the owner's clock
	arrived  gas.Tick
	sudden   bool // it is too far from the word before to be a walk
	trailing bool // the owner is still on its way through a motion
}

// steering is what the server knows of what an owner sends.
type steering struct {
	pose     transform.Pose // its latest word, taken or not
	sentAt   float64
	baseline transform.Baseline
	words    []word
	bases    []basis             // oldest first
	at       mirrorproto.Vector3 // the last word taken, or where the server put it

	pace      float64 // its highest speed of late
	paceUntil gas.Tick
	motion    gas.Motion // the latest, until a word is taken after it
	inMotion  bool
	facing    gas.Vec // in the world

	// order is the latest move that the server imposed. Words from before the owner heard it never count.
	order  receipt
	orders uint8 // how many the world had imposed as of the last tick
	// news is the outcome of the owner's own latest dash or blink. Words from before it heard that are stale.
	news receipt
	// lenient says that the owner probably knew already, so that stale words count if they fit.
	lenient bool
	refused bool // the news is of a refusal, so no jump in a stale word is real
	landing bool // its next word may jump to where it was put
	// foreseen says that the owner made the latest jump itself, and would be pulled back by a teleport.
	foreseen bool
	turned   bool // the next teleport must also turn the owner

	overwrites []*overwrite
	// The latest of its components that sync by the method Hybrid.
	hybridTick uint8
	hybridAt   float64
}

func squaredDistance(a, b mirrorproto.Vector3) float32 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x + y*y + z*z
}

// levelDistance leaves out height, since falling has no bound.
func levelDistance(a, b mirrorproto.Vector3) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z))
}

func (r *Room) ticksIn(seconds float64) gas.Tick {
	return gas.Tick(math.Ceil(seconds * float64(r.rules().TickRate())))
}

// startSteering forgets all about an earlier owner.
func (o *Object) startSteering() {
	o.steering = steering{pose: o.pose, at: o.pose.Position}
	if o.entity {
		e := o.room.world.Entity(o.id)
		o.steering.facing, o.steering.motion, o.steering.inMotion = e.Facing(), e.Motion(), e.Motion().End != 0
		o.steering.orders = o.imposedMoves()
	}
}

// imposedMoves counts the moves of an entity that were not its own doing.
func (o *Object) imposedMoves() uint8 {
	if e := o.room.engine().Entity(o.id); e != nil {
		return e.Warps.Imposed()
	}
	return 0
}

// impose voids the owner's words until it has heard what this tick tells it.
func (o *Object) impose() {
	if s := &o.steering; o.steered() {
		s.order, s.landing = receipt{awaited: true}, true
	}
}

// await makes the owner's words stale until it has heard what this tick tells it.
func (o *Object) await(lenient bool) {
	if s := &o.steering; o.steered() {
		s.lenient = lenient && (s.lenient || !s.news.awaited)
		s.news, s.refused, s.landing = receipt{awaited: true}, false, true
	}
}

// stride returns how far the owner can seem to walk in a time.
func (o *Object) stride(seconds float64) float64 {
	return o.steering.pace*strideMargin*(seconds+o.room.rules().Duration(1).Seconds()) + roundingMargin
}

// hearWord queues the owner's word for where the object is.
func (o *Object) hearWord(pose transform.Pose, sentAt float64) {
	s, now := &o.steering, o.room.world.Tick()
	if !o.prefab.settings().Position {
		pose.Position = o.pose.Position
	}
	_, err := wire.Position(pose.Position)
	w := word{pose: pose, valid: err == nil && pose.Finite(), sentAt: sentAt, arrived: now}
	if o.entity {
		if speed := o.room.world.Entity(o.id).Speed().Float64(); speed >= s.pace || now >= s.paceUntil {
			s.pace, s.paceUntil = speed, now+o.room.ticksIn(paceMemory)
		}
		w.sudden = levelDistance(pose.Position, s.pose.Position) > o.stride(min(sentAt-s.sentAt, patience))
		w.trailing = s.inMotion || s.trails(pose.Position)
	}
	if s.sentAt = sentAt; w.valid {
		s.pose = pose
	}
	s.words = append(s.words[max(len(s.words)+1-maxWords, 0):], w)
}

// trails reports whether the owner's next step joins the latest motion or goes on along it, short of its end.
func (s *steering) trails(to mirrorproto.Vector3) bool {
	if s.motion.End == 0 {
		return false
	}
	start, end := wire.Vector3(s.motion.From), wire.Vector3(s.motion.To)
	left := levelDistance(to, end)
	onTheWay := left > roundingMargin && levelDistance(start, to)+left < levelDistance(start, end)+roundingMargin
	return onTheWay && (s.news.missedBy(s.sentAt) || left <= levelDistance(s.pose.Position, end))
}

// steer takes or drops the queued words, up to the first that must wait.
func (o *Object) steer() {
	s, done := &o.steering, 0
	for founded := o.dropUnfounded(); done < founded && o.settle(&s.words[done], done == len(s.words)-1); {
		done++
	}
	s.words = s.words[:copy(s.words, s.words[done:])]
}

// settle takes or drops a word, or reports false if it is too early to tell which.
func (o *Object) settle(w *word, last bool) bool {
	s, world := &o.steering, o.room.world
	stale := s.inMotion || w.trailing || s.news.missedBy(w.sentAt)
	mayJump := s.landing && (!stale || !s.refused)
	fits := w.valid && (!w.sudden || mayJump) && levelDistance(w.pose.Position, s.at) <= o.stride(patience)
	switch {
	case o.entity && world.Entity(o.id).Dead(), s.order.missedBy(w.sentAt):
		return true
	case stale && s.lenient && fits && !s.inMotion && !w.trailing:
	case stale && !last:
		return true
	case stale:
		// An owner who has heard, and has had nothing to add, stands by it.
		quiet := o.owner.sentAt - max(w.sentAt, s.news.heardAt)
		if s.inMotion || s.news.awaited || quiet < patience+o.prefab.settings().Interval {
			return false
		}
	case w.sudden && !fits && o.mayYetDash(w):
		return false
	}
	o.claim(w)
	return true
}

// mayYetDash reports whether a word that is too far for a walk may still be explained by the owner's own dash or blink.
func (o *Object) mayYetDash(w *word) bool {
	world, wait := o.room.engine(), patience
	if e := world.Entity(o.id); e != nil && world.DashComing(e) {
		wait = castPatience
	}
	return world.Tick < w.arrived+o.room.ticksIn(wait)
}

// claim passes a word on. The world checks an entity's speed and walls.
func (o *Object) claim(w *word) {
	s := &o.steering
	if !w.valid {
		o.impose()
		o.teleport(o.position, nil)
		return
	}
	s.at, s.landing, s.motion = w.pose.Position, false, gas.Motion{}
	if o.prefab.settings().Rotation {
		o.pose.Rotation = w.pose.Rotation
	}
	if o.prefab.settings().Scale {
		o.pose.Scale = w.pose.Scale
	}
	position, _ := wire.Position(w.pose.Position) // it is valid
	if step := o.prefab.settings().PositionPrecision; squaredDistance(s.at, o.pose.Position) < step*step*3/4 {
		position = o.position // which it only repeats, rounded
	}
	if o.entity {
		_ = o.room.world.Claim(o.id, position, wire.Facing(o.pose.Rotation))
	} else {
		o.place(position)
	}
}
