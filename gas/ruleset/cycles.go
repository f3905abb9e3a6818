package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// graph holds the edges that leave each vertex.
type graph map[int][]edge

type edge struct {
	to int
	at *node // what makes the edge
}

func (g graph) add(from, to int, at *node) {
	if from != rules.None {
		g[from] = append(g[from], edge{to: to, at: at})
	}
}

// cycles calls found with each edge that closes a cycle, and the vertices around that cycle. Without those edges the
// graph has none.
func (g graph) cycles(vertices int, found func(closing edge, around []int)) {
	const done = -1
	position := make([]int, vertices) // in path, counting from 1
	var path []int
	var visit func(v int)
	visit = func(v int) {
		path = append(path, v)
		position[v] = len(path)
		for _, e := range g[v] {
			if at := position[e.to]; at == 0 {
				visit(e.to)
			} else if at != done {
				found(e, path[at-1:])
			}
		}
		path, position[v] = path[:len(path)-1], done
	}
	for v := range vertices {
		if position[v] == 0 {
			visit(v)
		}
	}
}

func (l *loader) objectVertex(id int) int { return len(l.effects.names) + id }

func (l *loader) checkCycles() {
	l.dependencies.cycles(len(l.attributes.names), func(closing edge, around []int) {
		l.fault(closing.at, "bounds or live magnitudes form a cycle, in which each attribute is computed from the next: %s",
			describeCycle(around, l.attributes.names))
	})
	causes := slices.Concat(l.effects.names, l.objects.names)
	l.causes.cycles(len(causes), func(closing edge, around []int) {
		l.fault(closing.at, "these actions form a cycle, which only onExpire may do: %s", describeCycle(around, causes))
	})
}

func describeCycle(around []int, names []string) string {
	const shown = 12
	steps := mapped(around[:min(len(around), shown)], func(v int) string { return names[v] })
	if len(around) > shown {
		steps = append(steps, "...")
	}
	return strings.Join(append(steps, steps[0]), " -> ")
}
