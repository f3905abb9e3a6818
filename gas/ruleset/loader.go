package ruleset

import (
	"io/fs"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/version"
)

// loader turns files into a game in three passes: YAML into one tree of nodes, the forms over that tree, and the
// compiler. Each pass goes on after a fault, so tables may hold None until the faults have been counted.
type loader struct {
	report
	moments
	rules     *rules.Rules
	tolerance cooldowns.Tolerance

	fsys           fs.FS    // nil for a game that is one text
	paths          []string // of the game's files
	nodes, aliases int
	exhausted      bool // a limit on the whole game was passed

	levels                map[meshFiles]*level.Level
	meshBytes, levelBytes int64 // of the files, and as compiled

	attributes, units, effects, abilities, objects    *namespace
	tags, teams, cues, callers, calculations, customs *namespace
	prefabs, scenes, sceneObjects                     *namespace

	// dependencies leads from an attribute to those that its current value is computed from.
	dependencies graph
	// causes leads from an effect or object to those that it sets off. Objects are numbered after effects.
	causes graph

	recipientUses []recipientUse
	spawns        []writtenSpawn
	match         *node // nil in a game with none
}

func newLoader() *loader {
	r := rules.New()
	tags := mapped(r.Tags, func(tag rules.Tag) string { return tag.Name })
	return &loader{
		report:       report{lost: map[string]bool{}},
		rules:        r,
		levels:       map[meshFiles]*level.Level{},
		attributes:   newNamespace("attribute"),
		units:        newNamespace("unit"),
		effects:      newNamespace("effect"),
		abilities:    newNamespace("ability"),
		objects:      newNamespace("projectile or area"),
		tags:         newNamespace("tag", tags...),
		teams:        newNamespace("team", r.Teams...),
		cues:         newNamespace("cue", r.Cues...),
		callers:      newNamespace("caller value", r.CallerValues...),
		calculations: newNamespace("calculation"),
		customs:      newNamespace("custom ability"),
		prefabs:      newNamespace("prefab"),
		scenes:       newNamespace("scene"),
		sceneObjects: newNamespace("scene object"),
		dependencies: graph{},
		causes:       graph{},
	}
}

func (l *loader) load(files []file) (*Game, error) {
	var documents []*node
	for _, f := range files {
		l.paths = append(l.paths, f.path)
		documents = append(documents, l.parseFile(f)...)
		if l.exhausted {
			return nil, l.sorted()
		}
	}
	if faults := newerVersion(documents); faults != nil {
		return nil, faults
	}
	if len(files) == 0 {
		return nil, l.sorted()
	}
	return l.build(l.mergeDocuments(documents), files[0].path)
}

func (l *loader) build(root *node, firstFile string) (*Game, error) {
	if !root.has("version") && !l.incomplete {
		l.faultAt(place{file: firstFile, line: 1}, `one of the game's files needs the line "version: %d"`, version.GameFormat)
	}
	gameForm.read(l, root)
	l.match = root.get("match")
	l.addMatchParts(root)
	scenes := l.gatherScenes(root)
	game := l.compile(root, scenes)
	l.compileMatch(root, game)
	l.compileProject(root, game)
	l.compileClasses(root, game)
	if len(l.faults) == 0 {
		l.linkValues(root)
		l.warnOfIdleWords(root)
		l.warnOfLackingAttributes(root)
	}
	if len(l.faults) == 0 {
		game.Rules = l.seal()
	}
	if len(l.faults) > 0 {
		return nil, l.sorted()
	}
	l.checkPlaces(scenes, game)
	game.Warnings = byPlace(l.warnings)
	return game, nil
}

// newerVersion refuses files in a later format, whose other faults would mislead.
func newerVersion(documents []*node) Faults {
	for _, document := range documents {
		for _, item := range document.entries() {
			v, err := attributes.Parse(item.word())
			if k := gameForm.find(item.key); k != nil && k.name == "version" && err == nil && v.Int() > version.GameFormat {
				var r report
				r.fault(item, "the game is in version %s of the format, and this program reads only up to version %d; "+
					"update gasmirror", v, version.GameFormat)
				return r.faults
			}
		}
	}
	return nil
}

// mergeDocuments joins the lists and maps that several documents give under one key.
func (l *loader) mergeDocuments(documents []*node) *node {
	root := &node{kind: mapNode, key: "the game"}
	for _, document := range documents {
		if document.kind != mapNode {
			if document.kind != emptyNode {
				l.fault(document, `a game file must be a map with keys such as "effects", not %s`, document.found())
				l.incomplete = true
			}
			continue
		}
		gameForm.spell(l, document)
		seen := map[string]*node{}
		for _, item := range document.items {
			if first, repeated := seen[item.key]; repeated {
				l.fault(item, "%q is given twice: here and at %s", item.key, first.place)
			}
			seen[item.key] = item
			l.joinKey(gameForm, root, item)
		}
	}
	return root
}

// joinParts makes one entry of those that have the same name in a table of records.
func (l *loader) joinParts(f *record, table *node) {
	first := map[string]*node{}
	table.keep(func(part *node) bool {
		whole, repeated := first[part.key]
		if part.kind == emptyNode {
			part.kind = mapNode
		}
		if part.kind != mapNode {
			return true // the record reports it
		}
		f.spell(l, part)
		if !repeated {
			first[part.key] = part
			return true
		}
		l.dropRepeats(part, keyOf)
		whole.doubtful = whole.doubtful || part.doubtful
		for _, item := range part.items {
			l.joinKey(f, whole, item)
		}
		return false
	})
}

// joinKey adds a key to a record, or its entries to those that the record has under that key.
func (l *loader) joinKey(f *record, whole, item *node) {
	if earlier := whole.get(item.key); earlier != nil {
		l.mergeValues(f.find(item.key).form, earlier, item)
	} else {
		whole.items = append(whole.items, item)
	}
}

func (l *loader) mergeValues(f form, into, from *node) {
	switch f.(type) {
	case listForm:
		into.asList()
		from.asList()
	case tableForm, *record:
		for _, n := range []*node{into, from} {
			if n.kind != mapNode && n.kind != emptyNode {
				l.mismatch(n, "a map")
			}
		}
		into.kind = mapNode
	default:
		// Each file may state the version, and each part of a scene its path.
		repeatable := into.key == "version" || into.key == "path"
		if !repeatable || into.text != from.text {
			l.fault(from, "%q is given twice: here and at %s", from.key, into.place)
		}
		return
	}
	into.items = append(into.items, from.items...)
}

func (l *loader) compile(root *node, scenes []*node) *Game {
	l.defineNames(root, scenes)
	l.settings(root)
	r := l.rules
	r.Attributes = collect(root.get("attributes"), l.compileAttribute)
	l.checkBoundVisibility(root.get("attributes"))

	// Actions depend on which effects last and which objects are areas, so those facts come first.
	effects := root.get("effects")
	projectiles := root.get("projectiles")
	areas := root.get("areas")
	for id, n := range effects.entries() {
		r.Effects = append(r.Effects, rules.Effect{Name: n.key, Lifetime: lifetime(n)})
		r.Actions = append(r.Actions, rules.Direct(rules.EffectID(id)))
	}
	objects := slices.Concat(projectiles.entries(), areas.entries())
	for id, n := range objects {
		r.Objects = append(r.Objects, rules.Object{Name: n.key, Area: id >= len(projectiles.entries())})
	}
	l.beginMoments(objects)
	for id, n := range effects.entries() {
		l.compileEffect(id, n)
		l.guardEffect(&r.Effects[id], n)
	}
	for id, n := range objects {
		l.compileObject(id, n)
	}
	r.Abilities = collect(root.get("abilities"), l.compileAbility)
	r.Units = collect(root.get("units"), l.compileUnit)
	l.linkUses(root)
	l.compileBrains(root, scenes)
	l.checkCycles()
	l.warnOfTargetAsCaster()
	l.endMoments()

	r.Teams = l.teams.names
	r.Cues = l.cues.names
	r.CallerValues = l.callers.names
	r.Calculations = l.calculations.names
	r.CustomAbilities = l.customs.names
	return l.compileRoom(root, scenes)
}

func (l *loader) defineNames(root *node, scenes []*node) {
	l.defineAll(l.attributes, root.get("attributes"))
	l.defineAll(l.units, root.get("units"))
	l.defineAll(l.effects, root.get("effects"))
	l.defineAll(l.abilities, root.get("abilities"))
	l.defineAll(l.objects, root.get("projectiles"))
	l.defineAll(l.objects, root.get("areas"))
	l.defineAll(l.prefabs, root.get("prefabs"))
	for _, scene := range scenes {
		l.defineAll(l.sceneObjects, scene.get("sceneObjects"))
	}
	l.defineBrainEvents(root)
	for _, team := range root.get("teams").entries() {
		l.intern(l.teams, team, team.word())
	}
	for _, ability := range root.get("abilities").entries() {
		l.defineCooldownTag(ability)
	}
}

func (l *loader) settings(root *node) {
	r := l.rules
	// After a fault in the rate, 1 lets the durations still be checked.
	r.TickRate = max(root.get("tickRate").whole(), 1)
	r.InputBuffer = l.ticks(root.get("inputBuffer"), 0)
	r.MaxRewind = l.ticks(root.get("maxRewind"), 0)
	l.tolerance = l.compileTolerance(root.get("cooldownTolerance"))
	r.Speed = l.attribute(root.get("speedAttribute"))
	death := root.get("death")
	r.Life = l.attribute(death.get("attribute"))
	r.Restore = referAll[rules.AttrID](l, l.attributes, death.get("restore"))
	if death.lacks("restore") {
		r.Restore = []rules.AttrID{r.Life}
	}
}

func (l *loader) seal() *gas.Rules {
	if encoded, err := rules.Encode(l.rules); err == nil && len(encoded) > rules.MaxEncoded {
		l.faultAt(place{}, "the compiled rules take %d bytes, and clients accept at most %d", len(encoded), rules.MaxEncoded)
		return nil
	}
	sealed, err := rules.Seal(l.rules)
	if err != nil {
		l.faultAt(place{}, "%v", err)
	}
	return (*gas.Rules)(sealed)
}
