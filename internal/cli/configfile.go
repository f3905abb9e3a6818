package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// configFile reads a setting from each key of a YAML file. koanf's own parser would lose the lines.
type configFile struct {
	*settings
	path    string
	anchors map[string]ast.Node
}

func (f *configFile) faultAt(line int, format string, args ...any) {
	f.fault(line, "%s:%d: %s", f.path, line, fmt.Sprintf(format, args...))
}

func (f *configFile) load(data []byte, into *koanf.Koanf) {
	documents, err := parseYAML(data)
	if unreadable, ok := errors.AsType[*textfile.Error](err); ok {
		f.faultAt(unreadable.Line, "%s", unreadable.Problem)
	}
	f.anchors = map[string]ast.Node{}
	for _, document := range documents {
		mapping, ok := document.Body.(*ast.MappingNode)
		if !ok {
			if document.Body != nil && document.Body.Type() != ast.DirectiveType {
				f.faultAt(document.Body.GetToken().Position.Line, "write one flag a line, as NAME: VALUE")
			}
			continue
		}
		for _, entry := range mapping.Values {
			key, line := entry.Key.GetToken().Value, entry.Key.GetToken().Position.Line
			if earlier, twice := into.Get(key).(setting); twice {
				f.faultAt(line, "%s is already set on line %d", key, earlier.Line)
			} else if text, err := f.textFor(key, entry.Value); err != nil {
				f.faultAt(line, "%v", err)
			} else {
				_ = into.Set(key, setting{Text: text, Source: fmt.Sprintf("%s:%d: %s", f.path, line, key), Line: line}) // only a strict merge fails
			}
		}
	}
}

// textFor returns a key's value as it would be typed after its flag.
func (f *configFile) textFor(key string, value ast.Node) (string, error) {
	var known []string
	f.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != ConfigFlag && flag.Name != "help" {
			known = append(known, flag.Name)
		}
	})
	if slices.Contains(known, key+"-file") {
		return "", fmt.Errorf("unknown key %q; did you mean %q?", key, key+"-file")
	}
	if !slices.Contains(known, key) {
		return "", fmt.Errorf("unknown key %q%s", key, suggest.DidYouMean(key, known))
	}
	text, ok := f.flatten(value)
	valueName, _ := pflag.UnquoteUsage(f.flags.Lookup(key))
	switch {
	case !ok:
		return "", fmt.Errorf("%s needs a value, or a list of values", key)
	case textfile.HasCurlyQuotes(text) && !isPath(valueName):
		return "", errors.New(textfile.CurlyQuotesHint)
	case isPath(valueName) && text != "" && !filepath.IsAbs(text):
		// A path starts at the file, so that it means the same from any working directory.
		return filepath.Join(filepath.Dir(f.path), text), nil
	}
	return text, nil
}

// flatten returns a scalar as it is written, and a list with commas between its items.
func (f *configFile) flatten(node ast.Node) (text string, ok bool) {
	switch reference := node.(type) {
	case *ast.AnchorNode:
		node = reference.Value
		f.anchors[reference.Name.GetToken().Value] = node
	case *ast.AliasNode:
		node = f.anchors[reference.Value.GetToken().Value]
	}
	items := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	}
	var texts []string
	for _, item := range items {
		if tagged, ok := item.(*ast.TagNode); ok {
			item = tagged.Value
		}
		switch item := item.(type) {
		case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
			texts = append(texts, item.GetToken().Value)
		case *ast.LiteralNode:
			texts = append(texts, item.Value.Value)
		default:
			return "", false
		}
	}
	return strings.Join(texts, ","), texts != nil
}

// parseYAML returns a file's documents, or a *textfile.Error.
func parseYAML(data []byte) (documents []*ast.DocumentNode, err error) {
	defer func() {
		if recover() != nil { // as the parser does on some malformed texts
			err = &textfile.Error{Line: 1, Problem: "this is not valid YAML"}
		}
	}()
	text, err := textfile.Decode(data)
	if err == nil {
		text, err = textfile.PlainYAML(text)
	}
	if err != nil {
		return nil, err
	}
	// The parser would stop reading at an empty document.
	tokens := slices.DeleteFunc(lexer.Tokenize(text), func(t *token.Token) bool { return t.Type == token.CommentType })
	tokens = slices.CompactFunc(tokens, func(a, b *token.Token) bool { return a.Type == token.DocumentHeaderType && a.Type == b.Type })
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, syntaxError(err)
	}
	return file.Docs, nil
}

func syntaxError(err error) *textfile.Error {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok {
		return &textfile.Error{Line: 1, Problem: err.Error()}
	}
	at, message := syntax.GetToken(), syntax.GetMessage()
	// An indented key is read as more of the value above it, so the fault is where its colon is.
	if at.NextType() == token.MappingValueType && strings.HasPrefix(message, "mapping value") {
		at = at.Next
	}
	const advice = "; write plain NAME: VALUE lines with no indentation, and quote a value such as * or [::1]:80"
	return &textfile.Error{Line: at.Position.Line, Problem: "this is not valid YAML: " + message + advice}
}
