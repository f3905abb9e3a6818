package textfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// invisibles evens out what editors and web pages put in a text without showing it.
var invisibles = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ",
	"\ufeff", "", "\u200b", "",
)

// PlainYAML prepares a decoded text for a YAML parser: its spaces and line ends become plain ones, and every line keeps
// its number. A control character, or a tab as indentation, gives an *Error.
func PlainYAML(text string) (string, error) {
	lines := strings.Split(invisibles.Replace(text), "\n")
	for i, line := range lines {
		if indentedWithTab(line) {
			return "", &Error{Line: i + 1, Problem: "the line is indented with a tab; YAML needs spaces"}
		}
		line = strings.ReplaceAll(line, "\t", " ")
		if strings.ContainsFunc(line, unicode.IsControl) {
			return "", &Error{Line: i + 1, Problem: "the line holds a control character; save the file as plain text in UTF-8"}
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n"), nil
}

func indentedWithTab(line string) bool {
	content := strings.TrimLeft(line, " \t")
	if content == "" || content[0] == '#' {
		return false
	}
	return strings.Contains(strings.TrimSuffix(line, content), "\t")
}

// ParseYAML returns the body of each document that has one, in a text from PlainYAML. It leaves repeated keys to the caller.
// check, if not nil, may refuse the tokens before they are parsed.
func ParseYAML(text string, check func(token.Tokens) (line int, err error)) (bodies []ast.Node, fault *Error) {
	defer func() {
		// The parser panics on some malformed texts, which must not end a server that reloads its game.
		if recover() != nil {
			fault = &Error{Line: 1, Problem: "this is not valid YAML"}
		}
	}()
	// The parser would stop reading at an empty document, so comments go, and a "---" that another follows.
	tokens := slices.DeleteFunc(lexer.Tokenize(text), func(t *token.Token) bool { return t.Type == token.CommentType })
	tokens = slices.CompactFunc(tokens, func(a, b *token.Token) bool { return a.Type == token.DocumentHeaderType && a.Type == b.Type })
	if check != nil {
		if line, err := check(tokens); err != nil {
			return nil, &Error{Line: line, Problem: err.Error()}
		}
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, syntaxError(err)
	}
	for _, document := range file.Docs {
		if document.Body != nil && document.Body.Type() != ast.DirectiveType {
			bodies = append(bodies, document.Body)
		}
	}
	return bodies, nil
}

func syntaxError(err error) *Error {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok {
		return &Error{Line: 1, Problem: err.Error()}
	}
	at, message := syntax.GetToken(), syntax.GetMessage()
	// An indented key is read as more of the value above it, so the fault is where its colon is.
	if strings.HasPrefix(message, "mapping value") && at.NextType() == token.MappingValueType {
		at = at.Next
	}
	return &Error{Line: LineOf(at), Problem: fmt.Sprintf("this is not valid YAML: %.200s", message)}
}

// LineOf returns 1 for a token that has no line.
func LineOf(t *token.Token) int {
	if t == nil || t.Position == nil {
		return 1
	}
	return max(t.Position.Line, 1)
}

// CurlyQuotesHint is the message for a text of which HasCurlyQuotes is true.
const CurlyQuotesHint = `curly quotes do not count as quotes; type straight ones (" or ')`

// HasCurlyQuotes reports whether text holds a word processor's quotes. It overlooks a lone ’, which may be an apostrophe.
func HasCurlyQuotes(text string) bool { return strings.ContainsAny(text, "“”„‘‚«»") }
