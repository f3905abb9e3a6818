package wire

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// The document is what these tests pin the wire to. Changing either needs a new Protocol.
const document = "../../../docs/protocol.md"

var names = map[uint16]string{
	idHello: "Hello", idRequest: "Request", idAuditRequest: "AuditRequest", idWelcome: "Welcome", idRefusal: "Refusal", idRules: "Rules",
	idLayout: "Layout", idReceipt: "Receipt", idGoodbye: "Goodbye", idFetch: "Fetch", idTaken: "Taken", idLevel: "Level",
	idClock: "Clock", idSnapshot: "Snapshot", idChanges: "Changes", idAudit: "Audit", idPart: "Part",
}

func TestIDsAndHashesAreAsDocumented(t *testing.T) {
	text := readFile(t, document)
	want := []string{
		fmt.Sprintf("protocol version %d", Protocol),
		fmt.Sprintf("`mix(0)` is `%#x`", core.Mix(0)),
		fmt.Sprintf("(1, 2, 3, 4, 5) is `%#x`", core.Key{Activation: core.Activation{Entity: 1, Seq: 2}, Action: 3, Target: 4, Occurrence: 5}.Hash()),
	}
	for id, name := range names {
		assert.True(t, Owns(id), name)
		want = append(want, fmt.Sprintf("| %s | %d |", name, id))
	}
	for _, fact := range want {
		assert.True(t, strings.Contains(text, fact), "the document lacks %q", fact)
	}
}

func TestTheDocumentedExchangeIsReal(t *testing.T) {
	parts := regexp.MustCompile("(?s)## An exchange.*?```yaml\n(.*?)```.*?```text\n(.*?)```").FindStringSubmatch(readFile(t, document))
	require.NotNil(t, parts)
	// A message is a name, then indented lines of bytes, each with a note after a bar.
	documented := regexp.MustCompile(` *\|.*`).ReplaceAllString(parts[2], "")
	documented = regexp.MustCompile(`\n +`).ReplaceAllString(documented, " ")

	var got strings.Builder
	b := newTable(t, parse(t, parts[1]), 1)
	s := b.sit()
	record := func(ticks int) {
		b.run(ticks)
		for _, m := range append(s.up.messages, s.down.messages...) {
			fmt.Fprintf(&got, "%s % x\n", names[m.id], m.body)
		}
		s.up.messages, s.down.messages = nil, nil
	}
	record(1)
	b.cast(s, "Heal", 0)
	record(4)
	assert.Equal(t, documented, got.String())
}
