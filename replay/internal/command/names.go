package command

import (
	"maps"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// lookUp finds each name, in another case if need be.
func lookUp[V any](table map[string]V, names []string, unknown string) (found []V, err error) {
	known := slices.Sorted(maps.Keys(table))
	for _, name := range names {
		if _, exact := table[name]; !exact {
			i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
			if i < 0 {
				return nil, cli.Usagef("%s %q%s", unknown, name, suggest.Nearest(name, known))
			}
			name = known[i]
		}
		found = append(found, table[name])
	}
	return found, nil
}

func abilitiesNamed(r *rules.Rules, names []string) ([]rules.AbilityID, error) {
	return lookUp(r.AbilityByName, names, "the game has no ability")
}

// verdictNames maps each word that --verdict takes to its reasons.
func verdictNames() map[string][]core.Reason {
	table := map[string][]core.Reason{"accepted": {core.OK}}
	later := []core.Reason{core.MissingValue, core.Stale, core.DividedByZero}
	for reason := core.OK + 1; reason <= core.LastReason; reason++ {
		table["refused"] = append(table["refused"], reason)
		if reason <= core.Declined || slices.Contains(later, reason) { // the others answer no request in a log
			table[gas.Reason(reason).String()] = []core.Reason{reason}
		}
	}
	return table
}

func verdictsNamed(names []string) ([]core.Reason, error) {
	found, err := lookUp(verdictNames(), names, "--verdict takes accepted, refused or a reason, not")
	return slices.Concat(found...), err
}
