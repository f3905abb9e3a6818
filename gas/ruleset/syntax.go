package ruleset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	maxNesting = 24
	// The parser's time grows with the square of a file's tokens, and of the keys in one map.
	maxTokens   = 50_000
	maxSiblings = 4096
	maxAliases  = 10_000
	// maxNodes bounds a game's values after aliases are expanded.
	maxNodes = 500_000
)

// parseFile returns the documents in a file.
func (l *loader) parseFile(f file) []*node {
	text, ok := l.decode(f)
	if !ok {
		return nil
	}
	tree, line, err := parseYAML(text)
	if err != nil {
		l.abandon(place{file: f.path, line: line}, "%v%s", err, syntaxHint(text, line))
		return nil
	}
	var documents []*node
	for _, document := range tree.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		c := converter{loader: l, file: f.path, anchors: map[string]*node{}}
		documents = append(documents, c.convert(document.Body, "", 0))
	}
	return documents
}

func parseYAML(text string) (tree *ast.File, line int, err error) {
	defer func() {
		// The parser panics on some malformed texts, which must not end a server that reloads its game.
		if recover() != nil {
			tree, line, err = nil, 1, errors.New("this is not valid YAML")
		}
	}()
	tokens := withoutEmptyDocuments(lexer.Tokenize(text))
	if line, err := checkTokens(tokens); err != nil {
		return nil, line, err
	}
	tree, err = parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, lineOf(syntax.GetToken()), fmt.Errorf("this is not valid YAML: %.200s", syntax.GetMessage())
	}
	return tree, 1, err
}

// withoutEmptyDocuments drops comments and a "---" that another follows, where the parser would stop reading.
func withoutEmptyDocuments(tokens token.Tokens) token.Tokens {
	tokens = slices.DeleteFunc(tokens, func(t *token.Token) bool { return t.Type == token.CommentType })
	return slices.CompactFunc(tokens, func(a, b *token.Token) bool { return a.Type == token.DocumentHeaderType && a.Type == b.Type })
}

func lineOf(t *token.Token) int {
	if t == nil || t.Position == nil {
		return 1
	}
	return max(t.Position.Line, 1)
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
				return lineOf(t), errors.New(`YAML reads "- " as the start of a list; close the bracket before it, or write -5 with no space`)
			}
			enter(t)
		case token.MappingKeyType:
			return lineOf(t), errors.New(`YAML reads this "?" as the start of a key`)
		case token.DocumentHeaderType, token.DocumentEndType:
			documents++
			if documents > maxFiles {
				return lineOf(t), fmt.Errorf("the file has more than the limit of %d documents", maxFiles)
			}
			blocks = nil
		case token.MappingValueType:
			key := tokens[max(i-1, 0)]
			if len(key.Value) > rules.MaxName {
				return lineOf(t), fmt.Errorf("a key is longer than the limit of %d bytes", rules.MaxName)
			}
			if brackets > 0 {
				break
			}
			b := enter(key)
			b.keys++
			if b.keys > maxSiblings {
				return lineOf(t), fmt.Errorf("a map has more than the limit of %d keys in one file", maxSiblings)
			}
		}
		if i == maxTokens {
			return lineOf(t), fmt.Errorf("the file has more than the limit of %d words and signs; split it into several", maxTokens)
		}
		if len(blocks)+brackets > maxNesting {
			return lineOf(t), fmt.Errorf("values are nested deeper than the limit of %d", maxNesting)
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
