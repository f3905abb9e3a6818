package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Game is a script's game. Any number of runs may share it.
type Game struct {
	loaded *ruleset.Game
	// names holds the game's names by the parameter that takes them, such as ABILITY.
	names    map[string][]string
	hasMatch bool
	life     string // the attribute, if any
}

func newGame(loaded *ruleset.Game) *Game {
	r := (*rules.Sealed)(loaded.Rules).Full()
	g := &Game{loaded: loaded, names: map[string][]string{
		"ABILITY": slices.Sorted(maps.Keys(r.AbilityByName)),
		"EFFECT":  slices.Sorted(maps.Keys(r.EffectByName)),
		"TAG":     slices.Sorted(maps.Keys(r.TagByName)),
		"UNIT":    slices.Sorted(maps.Keys(r.UnitByName)),
		"TEAM":    r.Teams[1:],
		"CUE":     r.Cues[1:],
	}}
	for _, a := range r.Attributes {
		g.names["ATTRIBUTE"] = append(g.names["ATTRIBUTE"], a.Name)
	}
	if g.hasMatch = r.Match != nil; g.hasMatch {
		for _, objective := range r.Match.Objectives {
			g.names["OBJECTIVE"] = append(g.names["OBJECTIVE"], objective.Name)
		}
	}
	if r.Life != rules.None {
		g.life = r.Attributes[r.Life].Name
	}
	for _, o := range r.Objects {
		g.names["OBJECT"] = append(g.names["OBJECT"], o.Name)
	}
	return g
}

// Loaded returns the game as a server takes it.
func (g *Game) Loaded() *ruleset.Game { return g.loaded }

// reportsMoves reports whether a player of that unit tells the server where it walks.
func (g *Game) reportsMoves(unit string) bool {
	return slices.ContainsFunc(g.loaded.Prefabs, func(p mirrorproto.Prefab) bool {
		return p.Name == g.loaded.UnitPrefabs[unit] && p.TransformIndex() >= 0 && p.Components[p.TransformIndex()].FromOwner
	})
}

// check refuses a name that the game lacks, for a parameter such as UNIT or TAG/EFFECT. It passes any other parameter.
func (g *Game) check(param, name string) error {
	var known []string
	for kind := range strings.SplitSeq(param, "/") {
		if !slices.Contains(gameParams, kind) {
			return nil
		}
		known = append(known, g.names[kind]...)
	}
	if slices.Contains(known, name) {
		return nil
	}
	kinds := strings.ToLower(strings.NewReplacer("/", " or ", "OBJECTIVE", "objective", "OBJECT", "projectile or area").Replace(param))
	return fmt.Errorf("the game has no %s %q%s", kinds, name, cmp.Or(suggest.DidYouMean(name, known), suggest.Nearest(name, known)))
}

var gameParams = []string{"ABILITY", "ATTRIBUTE", "CUE", "EFFECT", "OBJECT", "OBJECTIVE", "TAG", "TEAM", "UNIT"}

// reasons holds the name of every gas.Reason that a verdict may have.
var reasons = func() (names []string) {
	for reason := gas.NotGranted; reason <= gas.Reason(core.LastReason); reason++ {
		names = append(names, reason.String())
	}
	return names
}()

// inlineFile holds a script's lines of YAML. Its name sorts after those of a game's own files.
const inlineFile = "~script.yaml"

// Load loads the script's game: the file in dir that its game line names, with the meshes beside that, and its own lines.
func (s *Script) Load(dir fs.FS) (*Game, error) {
	if s.gameFile != "" {
		if _, err := fs.Stat(dir, s.gameFile); err != nil {
			return nil, s.failure(&line{}, err)
		}
	}
	// The name decides the order of the tables, which the rolls in transcripts depend on.
	return s.load(overlay{FS: dir, name: "inline.yaml", lists: func(name string) bool { return name == s.gameFile }})
}

// extend loads a whole game's files with the script's own lines.
func (s *Script) extend(game fs.FS) (*Game, error) {
	return s.load(overlay{FS: game, name: inlineFile, lists: func(string) bool { return true }})
}

func (s *Script) load(files overlay) (*Game, error) {
	files.text = s.inlineGame()
	loaded, err := ruleset.Load(files)
	if err == nil {
		return newGame(loaded), nil
	}
	faults, _ := errors.AsType[ruleset.Faults](err)
	at := &line{}
	if i := slices.IndexFunc(faults, func(f ruleset.Fault) bool { return f.File == files.name }); i >= 0 {
		at.number, err = faults[i].Line, errors.New(faults[i].Message)
	}
	return nil, s.failure(at, errors.New(strings.ReplaceAll(err.Error(), files.name, baseName(s.name))))
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }
