package ruleset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/unicode/norm"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	maxNesting = 24
	// The parser's time grows with the square of a file's tokens, and of the keys in one map.
	maxTokens   = 50_000
	maxSiblings = 4096
	maxAliases  = 10_000
	// maxNodes bounds a game's values after aliases are expanded. A rotated wall has 13.
	maxNodes = 2_000_000
)

// parseFile returns the documents in a file.
func (l *loader) parseFile(f file) []*node {
	if len(f.data) > maxFileBytes {
		l.abandon(place{file: f.path}, "the file is larger than the limit of %d KiB; split it into several", maxFileBytes>>10)
		return nil
	}
	text, err := decode(f.data)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		l.abandon(place{file: f.path, line: bad.Line}, "%s", bad.Problem)
		return nil
	}
	bodies, fault := textfile.ParseYAML(text, checkTokens)
	if fault != nil {
		l.abandon(place{file: f.path, line: fault.Line}, "%s%s", fault.Problem, syntaxHint(text, fault.Line))
	}
	return mapped(bodies, func(body ast.Node) *node {
		c := converter{loader: l, file: f.path, anchors: map[string]*node{}}
		return c.convert(body, "", 0)
	})
}

// checkTokens refuses, in linear time, the texts on which the parser would take long.
func checkTokens(tokens token.Tokens) (line int, err error) {
	type block struct{ column, keys int }
	var blocks []block
	brackets, documents := 0, 0
	enter := func(t *token.Token) *block {
		for len(blocks) > 0 && blocks[len(blocks)-1].column > t.Position.Column {
			blocks = blocks[:len(blocks)-1]
		}
		if len(blocks) == 0 || blocks[len(blocks)-1].column < t.Position.Column {
			blocks = append(blocks, block{column: t.Position.Column})
		}
		return &blocks[len(blocks)-1]
	}
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType:
			if brackets > 0 {
				// The parser would read {add: - 5} as a list that holds 5.
				return textfile.LineOf(t), errors.New(`YAML reads "- " as the start of a list; close the bracket before it, or write -5 with no space`)
			}
			enter(t)
		case token.MappingKeyType:
			return textfile.LineOf(t), errors.New(`YAML reads this "?" as the start of a key`)
		case token.DocumentHeaderType, token.DocumentEndType:
			documents++
			if documents > maxFiles {
				return textfile.LineOf(t), fmt.Errorf("the file has more than the limit of %d documents", maxFiles)
			}
			blocks = nil
		case token.MappingValueType:
			key := tokens[max(i-1, 0)]
			if len(key.Value) > rules.MaxName {
				return textfile.LineOf(t), fmt.Errorf("a key is longer than the limit of %d bytes", rules.MaxName)
			}
			if brackets > 0 {
				break
			}
			b := enter(key)
			b.keys++
			if b.keys > maxSiblings {
				return textfile.LineOf(t), fmt.Errorf("a map has more than the limit of %d keys in one file", maxSiblings)
			}
		}
		if i == maxTokens {
			return textfile.LineOf(t), fmt.Errorf("the file has more than the limit of %d words and signs; split it into several", maxTokens)
		}
		if len(blocks)+brackets > maxNesting {
			return textfile.LineOf(t), fmt.Errorf("values are nested deeper than the limit of %d", maxNesting)
		}
	}
	return 0, nil
}

const (
	quoteHint = "put the formula in quotes"
	spaceHint = "a colon needs a space after it"
)

var (
	conditional  = regexp.MustCompile(`\?.*:`)
	missingSpace = regexp.MustCompile(`^[\s-]*\w+:[^\s]`)
)

// syntaxHint names the likely cause of a syntax error on a line.
func syntaxHint(text string, line int) string {
	lines := strings.Split(text, "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	switch written, _, _ := strings.Cut(lines[line-1], " #"); {
	case textfile.HasCurlyQuotes(written):
		return "; " + textfile.CurlyQuotesHint
	case strings.HasPrefix(written, "```"):
		return "; remove the ``` lines that Markdown puts around code"
	case strings.Contains(written, ": - "):
		return "; write -5 with no space"
	case conditional.MatchString(written):
		return "; " + quoteHint
	case missingSpace.MatchString(written):
		return "; " + spaceHint
	}
	return ""
}

// decode returns a file as UTF-8 in NFC, with plain spaces and line ends.
func decode(data []byte) (string, error) {
	text, err := textfile.Decode(slices.Concat(impliedMark(data), data))
	if err == nil {
		text, err = textfile.PlainYAML(text)
	}
	return norm.NFC.String(text), err
}

// impliedMark returns the byte order mark that a file in UTF-16 may leave out. YAML 1.2 (5.2, "Character Encodings")
// has such a file begin with an ASCII character, whose zero byte gives the order.
func impliedMark(data []byte) []byte {
	switch slices.Index(data, 0) {
	case 0:
		return []byte{0xfe, 0xff}
	case 1:
		return []byte{0xff, 0xfe}
	}
	return nil
}
