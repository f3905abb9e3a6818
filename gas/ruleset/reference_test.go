package ruleset

import (
	goflag "flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
)

var update = goflag.Bool("update", false, "rewrite the generated parts of docs/")

const (
	referencePage = "docs/game-files.md"
	keysMarker    = "<!-- The rest of this page is generated: go test ./gas/ruleset -update -->\n"
)

func checkGenerated(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(name, []byte(want), 0o644))
	}
	got, err := os.ReadFile(name)
	require.NoError(t, err)
	require.Equal(t, want, string(got), "run: go test ./gas/ruleset -update")
}

func yamlBlocks(page string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```ya?ml\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestReferenceExamplesMakeOneGame(t *testing.T) {
	game := mustParse(t, strings.Join(yamlBlocks(readText(t, referencePage)), "---\n"))
	require.Equal(t, []string{"Mage"}, game.Players)
}

func TestReferenceIsCurrent(t *testing.T) {
	prose, _, found := strings.Cut(readText(t, referencePage), keysMarker)
	require.True(t, found)
	var page strings.Builder
	page.WriteString(prose + keysMarker)
	for _, r := range records(gameForm) {
		writeRecord(&page, r)
	}
	checkGenerated(t, "../../"+referencePage, page.String())
}

func writeRecord(page *strings.Builder, r *record) {
	fmt.Fprintf(page, "\n### %s%s keys\n\n", strings.ToUpper(r.name[:1]), r.name[1:])
	if r.oneOf != nil {
		fmt.Fprintf(page, "Give exactly one of %s.\n\n", codeChoices(r.oneOf))
	}
	if r.short != "" {
		fmt.Fprintf(page, "A single value `X` is short for `{%s: X}`.\n\n", r.short)
	}
	page.WriteString("| Key | Value | Default | Meaning |\n|---|---|---|---|\n")
	for _, k := range r.keys {
		fallback := ""
		if k.required {
			fallback = "required"
		} else if k.preset != "" {
			fallback = "`" + k.preset + "`"
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", k.name, describe(k.form), fallback, strings.ReplaceAll(k.doc, "<", `\<`))
	}
}

func codeChoices(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "`" + word + "`"
	}
	return choices(quoted)
}

func describe(f form) string {
	switch f := f.(type) {
	case flagForm:
		return "flag"
	case valueForm:
		return "[value](generate.md#the-description)"
	case nameForm:
		return "name"
	case wordForm:
		return codeChoices(f)
	case numberForm:
		return describeNumber(f)
	case meshForm:
		return "path"
	case groundForm:
		return "number or path"
	case textForm:
		if reflect.DeepEqual(f, duration) {
			return "duration"
		} else if reflect.DeepEqual(f, oneTiming) {
			return "timing"
		}
		return strings.TrimPrefix(f.want, "a ")
	case listForm:
		if f.least == 3 {
			return "`[x, y, z]`, each a " + describe(f.of)
		}
		return "list of " + describe(f.of)
	case tableForm:
		return "map from name to " + describe(f.of)
	case *eitherForm:
		if f.name != "" {
			return f.name
		}
		if f.mapping == nil {
			return describe(f.scalar) + " or " + describe(*f.list)
		}
		return describe(f.scalar) + " or " + describe(f.mapping)
	}
	name := f.(*record).name
	return fmt.Sprintf("[%s](#%[1]s-keys)", name)
}

func describeNumber(f numberForm) string {
	switch {
	case f.max == attributes.MaxValue:
		return "number"
	case f.min == f.max:
		return "`" + f.min.String() + "`"
	case f.whole:
		return fmt.Sprintf("whole number, %s to %s", f.min, f.max)
	}
	return fmt.Sprintf("number, %s to %s", f.min, f.max)
}
