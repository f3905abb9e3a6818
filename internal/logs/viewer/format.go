// Package viewer turns a room's frames into the data of the page in web, for a report or a live inspector.
//
// The data is private to the page, which always ships with the code that feeds it. Times are ticks, and a range includes
// From but not To. Places are in Unity's axes. Empty lists, zeros and false are left out where a field says omitempty.
package viewer

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Room is what does not change. Other types name abilities and the like by their index in its tables.
type Room struct {
	Game     string `json:"game"`
	Name     string `json:"name"`
	TickRate int    `json:"tickRate"`
	Started  string `json:"started"` // when tick 0 ran, in RFC 3339
	// Notice is a sentence about the whole log, for a banner.
	Notice string `json:"notice,omitempty"`

	Attributes []Attribute `json:"attributes"`
	Life       int         `json:"life"` // the attribute whose 0 is death, or -1
	Units      []Unit      `json:"units"`
	Teams      []string    `json:"teams"` // team 0 is no team
	Abilities  []string    `json:"abilities"`
	Effects    []string    `json:"effects"`
	Tags       []string    `json:"tags"`
	Objects    []Shape     `json:"objects"`
	Scenes     []Scene     `json:"scenes"`
}

type Scene struct {
	Name  string `json:"name"` // empty in a game that names no scenes
	Walls []Wall `json:"walls"`
	Level string `json:"level,omitempty"` // its hash, by which the page asks for it
}

// Level is a scene's ground and solids. A point is x, y and z in hundredths, each as the difference from the point before.
type Level struct {
	// Vertices are points, and Triangles has three places among them for each of the ground's, as differences too.
	Vertices  []int64 `json:"vertices,omitempty"`
	Triangles []int64 `json:"triangles,omitempty"`
	// Links has the two points of each.
	Links []int64 `json:"links,omitempty"`
	// Outline has two points for each steep face of the solids: one end at its bottom, and the other at its top.
	Outline []int64 `json:"outline,omitempty"`
}

type Attribute struct {
	Name string `json:"name"`
	Max  int    `json:"max"` // the attribute that bounds it, or -1
}

type Unit struct {
	Name   string  `json:"name"`
	Radius float64 `json:"radius"`
	Wall   *Wall   `json:"wall,omitempty"` // as it is at the origin, facing +z
	// OfMatch marks one that a match is made of, which is nowhere on the map.
	OfMatch bool `json:"ofMatch,omitempty"`
}

// Shape is a kind of projectile or area, seen from above.
type Shape struct {
	Name string `json:"name"`
	// Kind is "projectile" or "sphere" (Radius), "cone" (Radius, and the whole Angle in degrees), "box" (Length
	// forward, Width centred) or "ray" (within Radius of a line that runs Length forward).
	Kind   string  `json:"kind"`
	Radius float64 `json:"radius"`
	Angle  float64 `json:"angle"`
	Length float64 `json:"length"`
	Width  float64 `json:"width"`
	Wall   *Wall   `json:"wall,omitempty"` // as a unit's
}

// Wall covers everything within Radius of the convex outline of one or more points, each an x and a z.
type Wall struct {
	Points [][2]float64 `json:"points"`
	Radius float64      `json:"radius"`
	Bottom float64      `json:"bottom"`
}

// Barrier is the wall of an entity or an area, which stands in the segment from From to To.
type Barrier struct {
	Entity uint32 `json:"entity,omitempty"`
	Object uint32 `json:"object,omitempty"`
	From   int64  `json:"from"`
	To     int64  `json:"to"`
}

// Segment holds all that is needed to show its ticks: 10 s in a report, a fraction of a second live.
type Segment struct {
	Extent
	// Loads has an entry for From, and one for each later tick in which the loaded scenes changed.
	Loads    []Load     `json:"loads"`
	Entities []*Entity  `json:"entities,omitempty"` // by id
	Objects  []*Object  `json:"objects,omitempty"`
	Barriers []*Barrier `json:"barriers,omitempty"`
	Casts    []Cast     `json:"casts,omitempty"`
	Marks    []Mark     `json:"marks,omitempty"`
	Matches  []Match    `json:"matches,omitempty"`
}

// Load lists the scenes whose walls stand from a tick on, the main one first.
type Load struct {
	Tick   int64           `json:"tick"`
	Scenes []rules.SceneID `json:"scenes"`
}

// Extent is what the scrubber shows of a segment.
type Extent struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Gap says that ticks before From were lost. Recomputed says that the log's own engine may have done otherwise.
	Gap        bool `json:"gap,omitempty"`
	Recomputed bool `json:"recomputed,omitempty"`
	Accepted   int  `json:"accepted,omitempty"`
	Refused    int  `json:"refused,omitempty"`
	Deaths     int  `json:"deaths,omitempty"`
}

// Identity says who an entity is. Name and Team are the latest ones. Name is anybody's text.
type Identity struct {
	ID     uint32 `json:"id"`
	Name   string `json:"name"`
	Unit   int    `json:"unit"`
	Team   int    `json:"team"`
	Player bool   `json:"player,omitempty"`
	// Summoner is the id of the entity that it serves.
	Summoner uint32 `json:"summoner,omitempty"`
}

// Path holds five numbers for each tick in which something moved: the tick, x, y and z in hundredths, and the yaw in
// degrees clockwise from +z. Each is the difference from the one five places back; the first five are absolute.
type Path []int64

// Route is where an entity means to walk, from Tick until the next route. One with no points is a halt.
type Route struct {
	Tick int64 `json:"tick"`
	// Points has four numbers for each waypoint: x, y and z in hundredths, and 1 if a link leads to it.
	Points []int64 `json:"points,omitempty"`
	// Passed has the ticks at which the first of them were reached.
	Passed []int64 `json:"passed,omitempty"`
	// Resumed says that it is the rest of the last route in the segment before.
	Resumed bool `json:"resumed,omitempty"`
}

// Entity exists in the segment from From to To.
type Entity struct {
	Identity
	From int64 `json:"from"`
	To   int64 `json:"to"`
	Path Path  `json:"path"`
	// Values has, by attribute, pairs of a tick counted from the segment's From and the current value from then on. It
	// is null for an attribute that the unit lacks.
	Values [][]float64 `json:"values"`
	Spans  []Span      `json:"spans,omitempty"`
	// Teams has pairs of a tick and its team from then on, if that changed in the segment.
	Teams    []int64   `json:"teams,omitempty"`
	Routes   []Route   `json:"routes,omitempty"`
	Thoughts []Thought `json:"thoughts,omitempty"`
	trail
}

// Span is a bar in a lane. It is in each segment that it overlaps, always with the same Kind, Def, ID and From, which may
// lie before the segment. A change of Count or Inhibited ends one span and starts another.
type Span struct {
	// Kind is "running" (Def is an ability), "effect" (an effect), "cooldown" (a tag), "charges" (an ability) or "dead".
	Kind string `json:"kind"`
	Def  int    `json:"def"`
	ID   uint32 `json:"id,omitempty"`
	From int64  `json:"from"`
	To   int64  `json:"to"`
	// Open spans go on after the segment's end, until Due if that is set and nothing intervenes.
	Open bool  `json:"open,omitempty"`
	Due  int64 `json:"due,omitempty"`

	Count     int    `json:"count,omitempty"` // stacks, or charges spent
	Inhibited bool   `json:"inhibited,omitempty"`
	Source    uint32 `json:"source,omitempty"`
	GUID      string `json:"guid,omitempty"`
}

// Object is a projectile or an area, which exists in the segment from From to To.
type Object struct {
	ID     uint32 `json:"id"`
	Def    int    `json:"def"`
	Source uint32 `json:"source"`
	Team   int    `json:"team"`
	GUID   string `json:"guid,omitempty"`
	From   int64  `json:"from"`
	To     int64  `json:"to"`
	Path   Path   `json:"path"`
	// Shape is set if formulas gave its sizes.
	Shape *Shape `json:"shape,omitempty"`
	trail
}

// Cast is a verdict.
type Cast struct {
	Tick    int64  `json:"tick"`
	Entity  uint32 `json:"entity"`
	Ability int    `json:"ability"`
	GUID    string `json:"guid"`
	Refused string `json:"refused,omitempty"` // the reason, such as "OutOfRange"
	Target  uint32 `json:"target,omitempty"`
	// Stop marks an accepted request to stop, and Auto a passive or a trigger, which an Extent does not count.
	Stop bool `json:"stop,omitempty"`
	Auto bool `json:"auto,omitempty"`
}

// Mark is shown over an entity: an effect of Other's changed its life by Value, or was refused for the reason in Text.
type Mark struct {
	Tick     int64   `json:"tick"`
	Entity   uint32  `json:"entity"`
	Other    uint32  `json:"other,omitempty"`
	Value    float64 `json:"value,omitempty"`
	Critical bool    `json:"critical,omitempty"`
	Text     string  `json:"text,omitempty"`
}

// Summary closes a report.
type Summary struct {
	Segments []Extent   `json:"segments"`
	Players  []Identity `json:"players"`
	End      End        `json:"end"`
}

// End says why there is no more.
type End struct {
	// Kind is "ended" (the room did), "torn" (the log stops short), "damaged", "cut" (a report of a span of time) or
	// "failed" (the inspector cannot go on).
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Client is a connection to a live room.
type Client struct {
	Entity      gas.EntityID `json:"entity"`
	Name        string       `json:"name"`
	RoundTripMs float64      `json:"roundTripMs"`
	// Sent and Received are the server's totals in bytes, and the rates are per second.
	Sent        int64          `json:"sent"`
	Received    int64          `json:"received"`
	SendRate    float64        `json:"sendRate"`
	ReceiveRate float64        `json:"receiveRate"`
	Relevant    []gas.EntityID `json:"relevant"` // the entities that it is sent
}

// Clients is the state of a live room's connections at a tick.
type Clients struct {
	Tick    int64    `json:"tick"`
	Clients []Client `json:"clients"`
}

// Listing is one of a server's rooms.
type Listing struct {
	Name    string `json:"name"`
	Players int    `json:"players"`
}
