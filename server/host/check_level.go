package host

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// levelSummary says what one scene's level holds.
type levelSummary struct {
	Scene string `json:"scene"`
	Hash  string `json:"hash"`
	Bytes int    `json:"bytes"`
	// Islands counts the parts of the ground that only links could join.
	Polygons int `json:"polygons"`
	Islands  int `json:"islands"`
	Links    int `json:"links"`
	Solids   int `json:"solids"`
}

func summarizeLevels(game *ruleset.Game) []levelSummary {
	summaries := []levelSummary{}
	for _, scene := range (*rules.Sealed)(game.Rules).Full().Scenes {
		if scene.Level == nil {
			continue
		}
		ground := scene.Level.Ground()
		s := levelSummary{
			Scene: scene.Name, Hash: scene.LevelHash.String(), Bytes: len(scene.Level.Encoded()),
			Polygons: ground.Len(), Islands: islands(ground), Solids: len(scene.Level.Solids()),
		}
		for id := range level.PolygonID(ground.Len()) {
			s.Links += len(ground.Exits(id))
		}
		summaries = append(summaries, s)
	}
	return summaries
}

func islands(ground *level.Ground) (count int) {
	seen := make([]bool, ground.Len())
	for first := range seen {
		if seen[first] {
			continue
		}
		count++
		seen[first] = true
		for open := []level.PolygonID{level.PolygonID(first)}; len(open) > 0; open = open[1:] {
			for _, portal := range ground.Portals(open[0]) {
				if !seen[portal.Neighbor] {
					seen[portal.Neighbor], open = true, append(open, portal.Neighbor)
				}
			}
		}
	}
	return count
}

func (s levelSummary) print(w io.Writer) {
	title := "The level"
	if s.Scene != "" {
		title += " of " + s.Scene
	}
	var parts []string
	if s.Polygons > 0 {
		parts = append(parts, fmt.Sprintf("ground of %s in %s", cli.Count(s.Polygons, "polygon"), cli.Count(s.Islands, "island")), cli.Count(s.Links, "link"))
	}
	parts = append(parts, cli.Count(s.Solids, "solid triangle"), humanize.Bytes(uint64(s.Bytes)))
	fmt.Fprintf(w, "%s: %s\n", title, strings.Join(parts, ", "))
}
